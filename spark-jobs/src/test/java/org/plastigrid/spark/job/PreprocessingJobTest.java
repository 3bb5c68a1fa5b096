package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.input.Source;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.store.RunSet;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.training.PreprocessingResults;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

class PreprocessingJobTest {
    @TempDir
    Path directory;

    private final List<String> log = new ArrayList<>();

    private Plan loadPlan() throws IOException {
        String study = """
                data: {path: '%s'}
                seeds: 3
                grid: {features: gabor, image_size: 24, pca: 5, select: sfs, select_max: 2, hidden: [2, 3], epochs: 2}
                """.formatted(StoreFixtures.ROOT.resolve("data-samples/textures"));
        return Plan.load(Source.of(Files.writeString(directory.resolve("study.yaml"), study)));
    }

    private static SparkContextProvider startSpark() {
        return new SparkContextProvider(
                "test", Map.of(SparkContextProvider.MASTER_KEY, "local[2]", "spark.kryo.registrationRequired", "true"));
    }

    /** The reference is a replay of each run, without Spark. */
    @Test
    void returnsTheFeaturesAndReductionsOfPendingRuns() throws IOException {
        Plan plan = loadPlan();
        Experiment experiment = plan.experiments().getFirst();
        RunSet storedRuns = new RunSet();
        LongStream.range(0, 4).forEach(storedRuns::add);
        PreprocessingResults results;
        try (SparkContextProvider spark = startSpark()) {
            results = PreprocessingJob.run(spark, plan, PendingRuns.of(plan, _ -> storedRuns), log::add)
                    .getFirst();
        }

        assertThat(log).containsExactly("extracting features", "reducing each split's inputs");
        assertThat(results.features())
                .containsOnlyKeys(FeatureExtractor.of(experiment.grid().get(0)).orElseThrow());
        assertThat(results.reductions()).hasSize(2);
        for (Run run : experiment.runs(4, 6)) {
            assertThat(results.reductions().get(run.toSplitKey()))
                    .usingRecursiveComparison()
                    .isEqualTo(Replay.of(experiment.protocol(), run)
                            .getPreprocessing()
                            .reductions());
        }
    }

    /** Zeroed features make all predictions equal, which shows that a runner used the supplied ones. */
    @Test
    void suppliesResultsToTheRunnersOfTheDriverAndOfExecutors() throws IOException {
        Plan plan = loadPlan();
        try (SparkContextProvider spark = startSpark()) {
            PreprocessingResults computed = PreprocessingJob.run(
                            spark, plan, PendingRuns.of(plan, _ -> new RunSet()), log::add)
                    .getFirst();
            computed.features().values().stream()
                    .flatMap(table -> Arrays.stream(table.columns()))
                    .forEach(column -> Arrays.fill(column, 0));
            RunnerPoolProvider local = RunnerPoolProvider.create(spark.getContext(), plan, List.of(computed));
            SerializerInstance kryo = SparkEnv.get().serializer().newInstance();
            ClassTag<RunnerPoolProvider.ExecutorState> tag =
                    ClassTag$.MODULE$.apply(RunnerPoolProvider.ExecutorState.class);
            RunnerPoolProvider.ExecutorState received =
                    kryo.deserialize(kryo.serialize(new RunnerPoolProvider.ExecutorState(List.of(computed)), tag), tag);

            assertThat(spark.getContext()
                            .parallelize(List.of(0, 1), 2)
                            .map(_ -> System.identityHashCode(local.getPool()))
                            .collect())
                    .containsOnly(System.identityHashCode(local.getPool()));
            assertThat(countPredictedClasses(local.getPool())).isEqualTo(1);
            assertThat(countPredictedClasses(received.getPool(plan))).isEqualTo(1);
            assertThat(received.getPool(plan)).isSameAs(received.getPool(plan));

            RunnerPoolProvider remote = new RunnerPoolProvider.Remote(
                    spark.getContext().broadcast(new SerializedPlan(plan, false)),
                    spark.getContext().broadcast(received));
            assertThat(spark.getContext()
                            .parallelize(List.of(0))
                            .map(_ -> countPredictedClasses(remote.getPool()))
                            .collect())
                    .containsExactly(1L);
        }
    }

    private static long countPredictedClasses(RunnerPool pool) {
        List<Run> runs = pool.getExperiment(0).runs(0, 1);
        Predictions predictions = pool.withRunner(0, runs, runner -> runner.predict(runs))
                .getFirst()
                .orElseThrow();
        return Arrays.stream(predictions.predicted()).distinct().count();
    }

    @Test
    void addsPreprocessingToTheEstimateOfPendingRuns() throws IOException {
        PendingRuns pendingRuns = PendingRuns.of(loadPlan(), _ -> new RunSet());

        // By hand: the extraction alone is 48 images at 0.5 ms.
        assertThat(pendingRuns.estimateSeconds(16)).isGreaterThan(pendingRuns.estimateTrainingSeconds(16) + 48 * 5e-4);
    }
}
