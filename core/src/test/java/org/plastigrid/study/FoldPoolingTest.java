package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.analysis.Baseline;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.RunSummarizer;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.InputException;
import org.plastigrid.statistics.Spread;

/** Expected values are the textbook formulas, applied here to the joined test predictions of a seed. */
class FoldPoolingTest {
    @TempDir
    Path directory;

    private String writeTable(List<double[]> rows) throws IOException {
        return "data: {path: '" + GeneratedTables.write(directory.resolve("data.csv"), rows) + "'}\n";
    }

    private static List<double[]> drawRows(boolean regression) {
        GeneratedTables tables = new GeneratedTables(2);
        return GeneratedTables.tabulate(60, () -> tables.drawNormals(3), x -> {
            double noise = tables.drawNormals(1)[0];
            return regression ? 1e6 + x[0] + noise : noise > 1.2 ? 1 : 0;
        });
    }

    private static ConfigurationSummary summarize(Experiment experiment, List<RunResult> results) {
        RunSummarizer summarizer = new RunSummarizer(experiment.protocol(), MetricColumn.SCORES);
        RunSummarizer.Accumulator accumulator = summarizer.createAccumulator();
        results.forEach(result -> accumulator.add(summarizer.encode(result)));
        return accumulator.build();
    }

    private static Spread getSpread(ConfigurationSummary summary, Metric metric) {
        return summary.spreads().get(metric.ordinal());
    }

    /** Pairs of the actual and the predicted value. */
    private static List<double[]> joinPredictions(Experiment experiment) {
        return new Runner(experiment.protocol())
                .predict(experiment.runs(0, experiment.protocol().getFoldCount())).stream()
                        .map(predictions -> predictions.orElseThrow())
                        .flatMap(fold -> IntStream.range(0, fold.actual().length)
                                .mapToObj(row -> new double[] {fold.actual()[row], fold.predicted()[row]}))
                        .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 7})
    void poolsRmseAndR2OverSmallFolds(int folds) throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(writeTable(drawRows(true))
                + "evaluation: {metric: r2, folds: " + folds + "}\nseeds: 1\ngrid: {epochs: 20}");
        List<double[]> pairs = joinPredictions(experiment);
        double mean = pairs.stream().mapToDouble(pair -> pair[0]).average().orElseThrow();
        double errorSquares = pairs.stream()
                .mapToDouble(pair -> Math.pow(pair[0] - pair[1], 2))
                .sum();
        double totalSquares =
                pairs.stream().mapToDouble(pair -> Math.pow(pair[0] - mean, 2)).sum();

        ConfigurationSummary summary = summarize(experiment, StudyFixtures.trainAllRuns(experiment));

        assertThat(getSpread(summary, Metric.RMSE).mean()).isCloseTo(Math.sqrt(errorSquares / 60), within(1e-9));
        assertThat(getSpread(summary, Metric.R2).mean()).isCloseTo(1 - errorSquares / totalSquares, within(1e-9));
        assertThat(summary.spreads().getLast().count()).isEqualTo(folds);
        assertThat(summary.spreads().getLast().mean()).isCloseTo(1 - errorSquares / totalSquares, within(1e-9));
    }

    @Test
    void poolsTheClassMetricsUnderLeaveOneOut() throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(drawRows(false))
                        + "evaluation: {metric: balanced_accuracy, folds: 60}\nseeds: 1\ngrid: {epochs: 40, class_weight: balanced}");
        double[][] counts = new double[2][2];
        joinPredictions(experiment).forEach(pair -> counts[(int) pair[0]][(int) pair[1]]++);
        double sensitivity = counts[1][1] / (counts[1][1] + counts[1][0]);
        double specificity = counts[0][0] / (counts[0][0] + counts[0][1]);
        double mcc = (counts[1][1] * counts[0][0] - counts[0][1] * counts[1][0])
                / Math.sqrt((counts[1][1] + counts[0][1])
                        * (counts[1][1] + counts[1][0])
                        * (counts[0][0] + counts[0][1])
                        * (counts[0][0] + counts[1][0]));

        ConfigurationSummary summary = summarize(experiment, StudyFixtures.trainAllRuns(experiment));

        assertThat(getSpread(summary, Metric.BALANCED_ACCURACY).mean())
                .isCloseTo((sensitivity + specificity) / 2, within(1e-12));
        assertThat(getSpread(summary, Metric.SENSITIVITY).mean()).isCloseTo(sensitivity, within(1e-12));
        assertThat(getSpread(summary, Metric.SPECIFICITY).mean()).isCloseTo(specificity, within(1e-12));
        assertThat(getSpread(summary, Metric.MCC).mean()).isCloseTo(mcc, within(1e-12));
        assertThat(getSpread(summary, Metric.F1).mean())
                .isCloseTo(2 * counts[1][1] / (2 * counts[1][1] + counts[0][1] + counts[1][0]), within(1e-12));
        // A model that always gives the majority class recalls one class of two.
        assertThat(Baseline.of(experiment).orElseThrow()).isEqualTo(0.5);
    }

    @Test
    void countsOnlyCompleteSeeds() throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(drawRows(true)) + "evaluation: {folds: 10}\nseeds: 3\ngrid: {epochs: 2}");
        List<RunResult> results = new ArrayList<>(StudyFixtures.trainAllRuns(experiment));
        results.remove(14);

        ConfigurationSummary summary = summarize(experiment, results);

        assertThat(getSpread(summary, Metric.RMSE).count()).isEqualTo(2);
        assertThat(getSpread(summary, Metric.MAE).count()).isEqualTo(29);
    }

    @Test
    void averagesOverFoldsThatAreLargeEnough() throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(drawRows(true)) + "evaluation: {folds: 6}\nseeds: 2\ngrid: {epochs: 2}");
        List<RunResult> results = StudyFixtures.trainAllRuns(experiment);

        assertThat(getSpread(summarize(experiment, results), Metric.RMSE).mean())
                .isCloseTo(StudyFixtures.computeMean(results, Metric.RMSE), within(1e-12));
    }

    @Test
    void poolsLargeFoldsThatLackAClass() throws IOException {
        List<double[]> rows = drawRows(false);
        for (int row = 0; row < 60; row++) {
            rows.get(row)[0] = row % 4;
            rows.get(row)[3] = row % 2;
        }

        Protocol protocol = StudyFixtures.loadExperiment(
                        writeTable(rows) + "evaluation: {folds: 4, group: x1, metric: f1}")
                .protocol();

        assertThat(protocol.describe()).contains("f1 is computed from each seed's pooled folds");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "false | folds: 60, metric: auc | auc needs every class in each fold",
                "true | holdout: 0.01, metric: r2 | r2 is undefined",
                "false | holdout: 0.01, metric: mcc | mcc is undefined",
                "false | metric: quantization_error | no model of the grid has the metric quantization_error"
            })
    void rejectsARankingMetricThatNoRunCanHave(boolean regression, String evaluation, String message)
            throws IOException {
        String study = writeTable(drawRows(regression)) + "evaluation: {" + evaluation + "}";

        assertThatThrownBy(() -> StudyFixtures.loadPlan(study))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
