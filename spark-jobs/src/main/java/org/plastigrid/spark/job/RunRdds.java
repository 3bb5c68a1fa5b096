package org.plastigrid.spark.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.TaskCompletionListener;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.store.RunFiles;
import org.plastigrid.spark.store.RunReader;
import org.plastigrid.spark.store.StoredRun;
import org.plastigrid.study.Plan;

/** {@code runs/} as an RDD. */
final class RunRdds {
    private static final int ROWS_PER_TASK = 100_000;

    private RunRdds() {}

    /** The runs that the plan names. They cannot be serialized: map them to arrays before a shuffle. */
    static JavaRDD<StoredRun> read(JavaSparkContext spark, Broadcast<SerializedPlan> planBroadcast, RunFiles files) {
        StoragePath root = files.root();
        long taskCount = Math.min(files.names().size(), 1 + files.rowCount() / ROWS_PER_TASK);
        return spark.parallelize(new ArrayList<>(files.names()), (int) Math.max(1, taskCount))
                .flatMap(name ->
                        open(RunFiles.locate(root, name), planBroadcast.value().getPlan()));
    }

    /** A file is closed when it has been read, or else when the task ends. */
    private static Iterator<StoredRun> open(StoragePath file, Plan plan) throws IOException {
        ParquetTableReader input = new ParquetTableReader(file);
        Runnable close = () -> {
            try {
                input.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> close.run());
        Iterator<StoredRun> runs = plan.experiments().stream()
                        .anyMatch(
                                experiment -> experiment.protocol().getPooling().isPresent())
                ? RunReader.readRuns(input, plan)
                : RunReader.readRunsWithoutConfusion(input, plan);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                if (!runs.hasNext()) {
                    close.run();
                    return false;
                }
                return true;
            }

            @Override
            public StoredRun next() {
                return runs.next();
            }
        };
    }
}
