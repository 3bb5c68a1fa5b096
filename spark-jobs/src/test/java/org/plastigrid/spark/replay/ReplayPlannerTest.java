package org.plastigrid.spark.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.spark.SimulatedStudy;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.report.Report;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Run;
import org.plastigrid.training.PreprocessingCache;

class ReplayPlannerTest {
    private static final int EPOCH_COUNT = 20_000;
    /** Expensive enough for the default budget to be a limit. The map ranks last, so its model costs extra. */
    private static final String STUDY = """
            data: {path: 'SAMPLES/wbcd.csv', target: class, ignore: [id]}
            seeds: 100
            grid:
              - {hidden: [16, 24, 32, 48], epochs: 20000, pca: 5, select: sfs}
              - {model: som, map: 20x20, epochs: 200}
            """;

    @TempDir
    Path directory;

    /** With few epochs, the forward selection costs more than the curves and the predictions; with many, less. */
    @ParameterizedTest
    @ValueSource(ints = {20, EPOCH_COUNT})
    void planCostsNoMoreThanUsersBudget(int epochCount) throws IOException {
        SimulatedStudy study = simulateStudy(directory, epochCount);
        CostEstimator costs = new CostEstimator(study.plan().experiments().getFirst(), ReplayBudget.LANE_COUNT);

        for (double seconds : listBudgets()) {
            assertThat(estimateSeconds(createPlan(study, OptionalDouble.of(seconds)), costs, epochCount))
                    .isLessThanOrEqualTo(seconds * (1 + 1e-9));
        }
        ReplayPlan unlimited = createPlan(study, OptionalDouble.of(1e9));
        assertThat(unlimited.curveRuns()).hasSize(3);
        assertThat(unlimited.predictionRuns()).hasSize(5).allMatch(runs -> runs.size() == 32);
        assertThat(unlimited.modelRuns()).hasSize(1);
        assertThat(unlimited.preprocessingRuns()).hasSize(2);
        assertThat(unlimited.omissions()).isEmpty();
    }

    @Test
    void requestsDisplaceNoCurveOrPredictionUnderDefaultBudget() throws IOException {
        SimulatedStudy study = simulateStudy(directory, EPOCH_COUNT);

        ReplayPlan withRequests = createPlan(study, OptionalDouble.empty());
        ReplayPlan withoutRequests =
                createPlanner(study, OptionalDouble.empty()).createPlan(List.of());

        assertThat(withoutRequests.predictionRuns().getFirst())
                .as("limited by the budget")
                .hasSizeLessThan(32);
        assertThat(withRequests.curveRuns()).isEqualTo(withoutRequests.curveRuns());
        assertThat(withRequests.predictionRuns()).isEqualTo(withoutRequests.predictionRuns());
        assertThat(withRequests.modelRuns()).hasSize(1);
        assertThat(withRequests.preprocessingRuns()).hasSize(2);
    }

    @Test
    void choosesSameRunsAtAnyVectorWidth() throws Exception {
        List<String> narrow = runChildJvm("-XX:MaxVectorSize=8");
        List<String> preferred = describePlans(directory);

        assertThat(narrow.getFirst()).isNotEqualTo(preferred.getFirst());
        assertThat(narrow.subList(1, narrow.size())).isEqualTo(preferred.subList(1, preferred.size()));
    }

    @Test
    void smallHeapDropsOnlyLaterCurves() throws IOException {
        SimulatedStudy study = SimulatedStudy.of(
                directory,
                "{data: {path: 'SAMPLES/iris.csv'}, seeds: 2, grid: {hidden: [2, 3, 4], epochs: 3}}",
                3,
                _ -> 0.5);
        Experiment experiment = study.plan().experiments().getFirst();
        ReplayExecutor executor = new ReplayExecutor(
                experiment, new PreprocessingCache(experiment.protocol()), MemoryBudget.ofCurrentJvm(), 0);

        ReplayResults results = executor.execute(createPlan(study, OptionalDouble.empty()), Runnable::run);

        assertThat(results.curveReplays()).hasSize(1);
        assertThat(results.testPredictions()).hasSize(3);
        assertThat(results.omissions()).containsExactly(new Omission.HeapExceeded(1));
    }

    /** The entry point of the child JVM. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        Files.write(directory.resolve("plans.txt"), describePlans(directory));
    }

    private List<String> runChildJvm(String flag) throws IOException, InterruptedException {
        Path log = directory.resolve("child.log");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        flag,
                        "-Dplastigrid.root=" + StoreFixtures.ROOT,
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReplayPlannerTest.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(child.waitFor(Duration.ofMinutes(5)))
                    .as("exited before the timeout")
                    .isTrue();
            assertThat(child.exitValue()).as(Files.readString(log)).isZero();
            return Files.readAllLines(directory.resolve("plans.txt"));
        } finally {
            child.destroyForcibly();
        }
    }

    /** Returns this JVM's lane count, the default budget, and then the run counts that each budget allows. */
    private static List<String> describePlans(Path directory) throws IOException {
        SimulatedStudy study = simulateStudy(directory, EPOCH_COUNT);
        List<String> lines = new ArrayList<>();
        lines.add(CpuFeatures.LANE_COUNT + " lanes");
        lines.add(ReplayBudget.of(study.plan(), OptionalDouble.empty()).toString());
        for (double seconds : listBudgets()) {
            ReplayPlan plan = createPlan(study, OptionalDouble.of(seconds));
            lines.add(List.of(
                            plan.curveRuns().size(),
                            plan.predictionRuns().stream().map(List::size).toList(),
                            plan.modelRuns().size(),
                            plan.preprocessingRuns().values().stream()
                                    .map(List::size)
                                    .toList(),
                            plan.omissions(),
                            createPlanner(study, OptionalDouble.of(seconds))
                                    .selectExportRuns()
                                    .size())
                    .toString());
        }
        return lines;
    }

    private static double[] listBudgets() {
        return DoubleStream.iterate(0.001, seconds -> seconds < 1000, seconds -> 1.5 * seconds)
                .toArray();
    }

    private static SimulatedStudy simulateStudy(Path directory, int epochCount) throws IOException {
        return SimulatedStudy.of(
                directory,
                STUDY,
                epochCount,
                run -> run.configuration().values().containsKey("hidden") ? 0.9 : 0.5);
    }

    private static ReplayPlanner createPlanner(SimulatedStudy study, OptionalDouble seconds) {
        return new ReplayPlanner(
                study.analysis().summaries().getFirst(),
                study.analysis().analyses().getFirst(),
                ReplayBudget.of(study.plan(), seconds));
    }

    private static ReplayPlan createPlan(SimulatedStudy study, OptionalDouble seconds) {
        return createPlanner(study, seconds)
                .createPlan(
                        Report.listReplayRequests(study.analysis().summaries().getFirst()));
    }

    /** A learning curve counts twice, since it also scores the model after each epoch. */
    private static double estimateSeconds(ReplayPlan plan, CostEstimator costs, int epochCount) {
        double seconds = 0;
        for (Run run : plan.curveRuns()) {
            seconds += 2 * costs.estimateReplaySeconds(run.configuration(), 1, epochCount);
        }
        for (List<Run> runs : plan.predictionRuns()) {
            seconds += costs.estimateReplaySeconds(runs.getFirst().configuration(), runs.size(), epochCount);
        }
        for (Run run : plan.modelRuns().values()) {
            seconds += costs.estimateReplaySeconds(run.configuration(), 1, epochCount);
        }
        for (List<Run> runs : plan.preprocessingRuns().values()) {
            seconds +=
                    runs.size() * costs.estimateReductionSeconds(runs.getFirst().configuration());
        }
        return seconds;
    }
}
