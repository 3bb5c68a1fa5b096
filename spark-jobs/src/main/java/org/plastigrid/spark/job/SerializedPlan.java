package org.plastigrid.spark.job;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Study;

/**
 * A plan as it is broadcast. Spark keeps one copy on each executor, so tasks share the rebuilt plan. In local mode it
 * only refers to the driver's plan, which the caller must retain.
 */
final class SerializedPlan {
    private sealed interface Content {}

    private record Local(DriverReference reference) implements Content {}

    private record Copy(String text, String fileName, DefaultsVersion defaultsVersion, List<Dataset> datasets)
            implements Content {}

    private final Content content;
    private @Nullable Plan plan;

    /** For the running Spark context. */
    SerializedPlan(Plan original) {
        this(original, SparkContextProvider.isInProcess(SparkEnv.get().conf().get(SparkContextProvider.MASTER_KEY)));
    }

    SerializedPlan(Plan original, boolean isInProcess) {
        this(isInProcess ? new Local(DriverReference.of(original)) : copyPlan(original));
    }

    private SerializedPlan(Content content) {
        this.content = content;
    }

    private static Copy copyPlan(Plan original) {
        Study study = original.study();
        List<Dataset> datasets =
                original.experiments().stream().map(Experiment::getDataset).toList();
        return new Copy(study.getText(), study.getFileName(), study.getDefaultsVersion(), datasets);
    }

    synchronized Plan getPlan() {
        if (plan == null) {
            plan = switch (content) {
                case Local(DriverReference reference) -> reference.resolve(Plan.class);
                case Copy copy ->
                    Plan.of(Study.parse(copy.text(), copy.fileName(), copy.defaultsVersion()), copy.datasets());
            };
        }
        return plan;
    }

    /** Streams the data sets, so that no byte array holds a complete one. */
    static final class StreamingSerializer extends Serializer<SerializedPlan> {
        @Override
        public void write(Kryo kryo, Output out, SerializedPlan plan) {
            out.writeBoolean(plan.content instanceof Local);
            switch (plan.content) {
                case Local(DriverReference reference) -> out.writeString(reference.key());
                case Copy copy -> {
                    out.writeString(copy.text());
                    out.writeString(copy.fileName());
                    out.writeInt(copy.defaultsVersion().getNumber());
                    out.writeInt(copy.datasets().size());
                    for (Dataset dataset : copy.datasets()) {
                        try {
                            dataset.writeTo(out);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }
                }
            }
        }

        @Override
        public SerializedPlan read(Kryo kryo, Input in, Class<SerializedPlan> type) {
            if (in.readBoolean()) {
                return new SerializedPlan(new Local(new DriverReference(in.readString())));
            }
            String text = in.readString();
            String fileName = in.readString();
            DefaultsVersion defaultsVersion = DefaultsVersion.of(in.readInt());
            List<Dataset> datasets = new ArrayList<>();
            for (int remainingCount = in.readInt(); remainingCount > 0; remainingCount--) {
                try {
                    datasets.add(Dataset.readFrom(in));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return new SerializedPlan(new Copy(text, fileName, defaultsVersion, datasets));
        }
    }
}
