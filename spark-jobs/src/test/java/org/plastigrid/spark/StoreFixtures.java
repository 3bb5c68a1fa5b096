package org.plastigrid.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.plastigrid.input.Source;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;

/** Small studies of the iris table, trained and stored without Spark. */
public final class StoreFixtures {
    public static final Path ROOT = Path.of(System.getProperty("plastigrid.root"));

    private StoreFixtures() {}

    /** Writes {@code study.yaml} beside a copy of {@code iris.csv}. */
    public static Path writeStudy(Path directory, String text) throws IOException {
        if (!Files.exists(directory.resolve("iris.csv"))) {
            Files.copy(ROOT.resolve("data-samples/iris.csv"), directory.resolve("iris.csv"));
        }
        return Files.writeString(directory.resolve("study.yaml"), text);
    }

    public static Plan loadIrisPlan(Path directory, int seedCount, String grid) throws IOException {
        return Plan.load(Source.of(
                writeStudy(directory, "data: {path: iris.csv}\nseeds: " + seedCount + "\ngrid: " + grid + "\n")));
    }

    public static StoragePath toStoragePath(Path path) {
        return StoragePath.of(path.toString(), Map.of());
    }

    public static List<RunResult> trainRuns(Plan plan, long from, long to) {
        Experiment experiment = plan.experiments().getFirst();
        return new Runner(experiment.protocol()).run(experiment.runs(from, to));
    }

    public static RunBatch trainBatch(Plan plan, long from, long to) {
        return RunBatch.of(0, LongStream.range(from, to).toArray(), trainRuns(plan, from, to));
    }

    /** Registers the plan and adds a file for each batch. */
    public static ResultDirectory storeRuns(Path outputDirectory, Plan plan, RunBatch... batches)
            throws IOException, InterruptedException {
        ResultDirectory directory = ResultDirectory.openForTraining(toStoragePath(outputDirectory));
        try (ExclusiveWriter exclusiveWriter = directory.lockForTraining()) {
            var runWriter =
                    directory.createRunWriter(exclusiveWriter, plan, directory.registerPlan(exclusiveWriter, plan));
            for (RunBatch batch : batches) {
                runWriter.append(List.of(batch));
            }
        }
        return directory;
    }
}
