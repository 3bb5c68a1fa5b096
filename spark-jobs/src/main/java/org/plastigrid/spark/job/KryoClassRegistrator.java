package org.plastigrid.spark.job;

import com.esotericsoftware.kryo.Kryo;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import org.apache.spark.serializer.KryoRegistrator;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.PreprocessingTask;
import org.plastigrid.training.PreprocessingResults;

/** Registers every class that the jobs serialize, so that {@code spark.kryo.registrationRequired} can be set. */
public final class KryoClassRegistrator implements KryoRegistrator {
    /** Each is registered with the types of its components, or with its permitted subclasses. */
    private static final List<Class<?>> RECORDS = List.of(
            Chunk.class,
            RunBatch.class,
            SummarySortKey.class,
            ConfigurationSummary.class,
            Spread.class,
            ComparisonSortKey.class,
            PartialRunScores.class,
            PreprocessingResults.class,
            PreprocessingTask.class);

    private static final List<Class<?>> ARRAYS = List.of(
            byte[].class,
            boolean[].class,
            int[].class,
            long[].class,
            double[].class,
            double[][].class,
            String[].class,
            Object[].class);

    @Override
    public void registerClasses(Kryo kryo) {
        ARRAYS.forEach(kryo::register);
        RECORDS.forEach(type -> registerRecursively(kryo, type));
        kryo.register(SerializedPlan.class, new SerializedPlan.StreamingSerializer());
        kryo.register(RunnerPoolProvider.ExecutorState.class);
        kryo.register(PreprocessingResults[].class);
    }

    private static void registerRecursively(Kryo kryo, Type type) {
        switch (type) {
            case ParameterizedType container -> {
                for (Type argument : container.getActualTypeArguments()) {
                    registerRecursively(kryo, argument);
                }
            }
            case Class<?> record
            when record.isRecord() -> {
                kryo.register(record, new RecordSerializer<>(record));
                for (RecordComponent component : record.getRecordComponents()) {
                    registerRecursively(kryo, component.getGenericType());
                }
            }
            case Class<?> sealed
            when sealed.isInterface() && sealed.isSealed() -> {
                for (Class<?> subclass : sealed.getPermittedSubclasses()) {
                    registerRecursively(kryo, subclass);
                }
            }
            case Class<?> other -> kryo.register(other);
            default -> throw new IllegalArgumentException("cannot register the type " + type + " with Kryo");
        }
    }
}
