package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.CommandsTest.execute;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.Source;
import org.plastigrid.model.StopReason;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.cli.CommandsTest.CommandResult;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.spark.job.BestConfiguration;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;

/** Which configuration {@code train} fits, when it rejects the fit, and how it describes the fitted rows. */
class TrainCommandTest {
    @TempDir
    Path directory;

    private Plan loadPlan(String study) throws IOException {
        return Plan.load(Source.of(StoreFixtures.writeStudy(directory, study)));
    }

    private Plan loadPlanRankedBy(String metric) throws IOException {
        return loadPlan("data: {path: iris.csv}\nevaluation: {metric: " + metric
                + "}\nseeds: 2\ngrid: {hidden: [2, 3, 4], epochs: 1}");
    }

    private static String getConfigId(Plan plan, int configurationIndex) {
        Experiment experiment = plan.experiments().getFirst();
        return experiment.computeConfigId(experiment.grid().get(configurationIndex));
    }

    /** Stores the plan's first runs with the given metrics. A run without any has diverged. */
    private ResultDirectory storeMetrics(Plan plan, List<Map<Metric, Double>> metrics) throws Exception {
        List<Run> runs = plan.experiments().getFirst().runs(0, metrics.size());
        List<RunResult> results = IntStream.range(0, metrics.size())
                .mapToObj(index -> new RunResult(
                        runs.get(index),
                        metrics.get(index).isEmpty() ? StopReason.DIVERGED : StopReason.EPOCHS,
                        1,
                        0,
                        metrics.get(index),
                        Map.of(),
                        null))
                .toList();
        return StoreFixtures.storeRuns(
                directory.resolve("out"),
                plan,
                RunBatch.of(0, LongStream.range(0, metrics.size()).toArray(), results));
    }

    private static Map<Metric, Double> createMetrics(double accuracy, double mse) {
        return Map.of(Metric.ACCURACY, accuracy, Metric.MSE, mse);
    }

    private CommandResult executeTrain() {
        return execute("train", directory.resolve("out"), "--model", directory.resolve("model.json"));
    }

    /** Means by hand: accuracy 0.85 and 0.75, mse 0.35 and 0.25. The third is best in both, but has a diverged run. */
    @Test
    void ranksByPresentMetricWhenSummaryIsAbsentOrStale() throws Exception {
        Plan plan = loadPlanRankedBy("accuracy");
        ResultDirectory resultDirectory = storeMetrics(
                plan,
                List.of(
                        createMetrics(0.9, 0.3),
                        createMetrics(0.8, 0.4),
                        createMetrics(1.0, 0.1),
                        createMetrics(0.5, 0.4),
                        createMetrics(1.0, 0.0),
                        Map.of()));
        assertThat(executeTrain().out()).startsWith("config_id: " + getConfigId(plan, 0));
        try (ExclusiveWriter writer = resultDirectory.lockForAnalysis()) {
            List<TableColumn<String>> columns = List.of(
                    TableColumn.ofString("dataset", _ -> "iris"),
                    TableColumn.ofString("config_id", id -> id),
                    TableColumn.ofLong("runs", _ -> 6L),
                    TableColumn.ofLong("rank", _ -> 1L));
            writer.publishTable(
                    "summary", columns, List.of(getConfigId(plan, 0)).iterator());
        }

        StoreFixtures.storeRuns(directory.resolve("out"), loadPlanRankedBy("mse"));
        CommandResult result = executeTrain();

        assertThat(result.out()).startsWith("config_id: " + getConfigId(plan, 1));
        assertThat(result.err()).doesNotContain("unfinished");
    }

    /** The expected ids are those that the release's own summary ranked first. */
    @ParameterizedTest
    @MethodSource("org.plastigrid.spark.cli.ReleasedResultsTest#findResultDirectories")
    void findsBestConfigurationOfReleasedSummary(Path results) throws Exception {
        ResultDirectory resultDirectory = ResultDirectory.openExisting(StoreFixtures.toStoragePath(results));
        Plan plan = resultDirectory.readPlan();
        String summary = Files.readString(results.resolveSibling("expected/summary.csv"));

        assertThat(BestConfiguration.findConfigId(
                        plan, 0, resultDirectory.readRunIndex(plan).getFiles()))
                .contains(ReleasedFiles.parseCsv(summary).getFirst().get("config_id"));
    }

    @Test
    void reportsUnfinishedStudy() throws Exception {
        Plan plan = loadPlanRankedBy("mse");
        StoreFixtures.storeRuns(directory.resolve("out"), plan);
        executeTrain().assertRejected("no run of iris is stored");

        storeMetrics(plan, List.of(createMetrics(0.9, 0.3), createMetrics(0.8, 0.4), createMetrics(0.5, 0.2)));
        CommandResult result = executeTrain();

        assertThat(result.out()).startsWith("config_id: " + getConfigId(plan, 1));
        assertThat(result.err()).contains("unfinished: the ranking by mse uses 3 of the 6 runs of iris");
    }

    /** Rows {@code from} to {@code to} of y = x1 + x2, with x2 missing in the rows below {@code firstCompleteRow}. */
    private void writeTable(String name, int from, int to, int firstCompleteRow) throws IOException {
        Files.writeString(
                directory.resolve(name),
                IntStream.range(from, to)
                        .mapToObj(row -> {
                            double x1 = Math.sin(row);
                            double x2 = Math.cos(3 * row);
                            return x1 + "," + (row < firstCompleteRow ? "" : x2) + "," + (x1 + x2);
                        })
                        .collect(Collectors.joining("\n", "x1,x2,y\n", "\n")));
    }

    /** Gradient descent on a linear network is unstable at this rate: finite after 1 epoch, and infinite after 50. */
    @ParameterizedTest
    @CsvSource({"1, 0.1, exploded", "1, 1e60, exploded", "50, 0.1, diverged"})
    void savesNothingIfFinalFitFails(int epochs, double storedMse, String expectedMessage) throws Exception {
        writeTable("table.csv", 0, 100, 0);
        Plan plan =
                loadPlan("data: {path: table.csv}\nseeds: 1\ngrid: {hidden: 2, activation: purelin, output: purelin,"
                        + " trainer: traingd, learning_rate: 300, epochs: " + epochs + "}");
        storeMetrics(plan, List.of(Map.of(Metric.MSE, storedMse, Metric.RMSE, Math.sqrt(storedMse))));
        Path model = Files.writeString(directory.resolve("model.json"), "earlier");

        CommandResult result = executeTrain();

        assertThat(result.status()).as(result.out()).isEqualTo(1);
        assertThat(result.err()).contains(expectedMessage, "no model was saved");
        assertThat(model).hasContent("earlier");
    }

    @Test
    void savesFitThatBeatsConstantHoweverSmallTheStoredError() throws Exception {
        writeTable("table.csv", 0, 100, 0);
        Plan plan = loadPlan("data: {path: table.csv}\nseeds: 1\ngrid: {hidden: 2, epochs: 20}");
        storeMetrics(plan, List.of(Map.of(Metric.MSE, 1e-20, Metric.RMSE, 1e-10)));

        assertThat(executeTrain().status()).isZero();
    }

    /** Of 100 rows, 20 have a missing cell; a quarter of 100 is 25, and of 80 is 20. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            missing: impute                  | Fitted on all 100 rows.
            validation: 0.25                 | Fitted on 75 of 100 rows; 25 held out by "validation".
            missing: drop                    | Fitted on 80 of 100 rows; 20 left out by "missing: drop".
            missing: drop, validation: 0.25  | Fitted on 60 of 100 rows; 20 held out by "validation"; 20 left out by
            """)
    void countsFittedRowsAndLabelsExternalScores(String keys, String expectedMessage) throws Exception {
        writeTable("table.csv", 0, 100, 20);
        writeTable("external.csv", 100, 130, 0);
        Plan plan = loadPlan("data: {path: table.csv, test: external.csv}\nevaluation: {holdout: 0.3}\nseeds: 1\n"
                + "grid: {hidden: 2, epochs: 20, " + keys + "}");
        StoreFixtures.storeRuns(directory.resolve("out"), plan, StoreFixtures.trainBatch(plan, 0, 1));

        CommandResult result =
                executeSuccessfully("train", directory.resolve("out"), "--model", directory.resolve("m.json"));

        assertThat(result.err()).contains(expectedMessage, "the external_* scores on the 30 rows of data.test");
        assertThat(result.out()).contains("\nexternal_rmse: ");
    }
}
