package org.plastigrid.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.Source;
import org.plastigrid.study.Plan;

/** Expected values are worked by hand. The regression's targets are 1 to 6: mean 3.5, variance 35/12. */
class BaselineTest {
    private static final String REGRESSION = "x,y\n0.3,1\n0.9,2\n0.1,3\n0.7,4\n0.2,5\n0.4,6\n";
    private static final String CLASSIFICATION = "x,y\n0.3,a\n0.9,a\n0.1,b\n0.7,a\n0.2,a\n0.4,b\n0.8,a\n0.5,a\n";

    @TempDir
    Path directory;

    private OptionalDouble computeBaseline(String table, String dataKeys, String evaluation, String grid)
            throws IOException {
        Files.writeString(directory.resolve("data.csv"), table);
        Path study = Files.writeString(
                directory.resolve("study.yaml"),
                "data: {path: data.csv, %s}\nevaluation: {%s}\nseeds: 2\ngrid: {%s}"
                        .formatted(dataKeys, evaluation, grid));
        return Baseline.of(Plan.load(Source.of(study)).experiments().getFirst());
    }

    /** Under leave-one-out, the mean of the other rows misses by 6/5 of the row's deviation. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on_training_rows: true, metric: mse  | 2.9166666667
            on_training_rows: true, metric: rmse | 1.7078251277
            on_training_rows: true, metric: mae  | 1.5
            on_training_rows: true, metric: r2   | 0
            folds: 6, metric: mae                | 1.8
            folds: 6, metric: rmse               | 2.0493901532
            folds: 6, metric: r2                 | -0.44
            """)
    void predictsTrainingMeanForRegression(String evaluation, double expected) throws IOException {
        assertThat(computeBaseline(REGRESSION, "task: regression", evaluation, "epochs: 1")
                        .orElseThrow())
                .isCloseTo(expected, within(1e-9));
    }

    /** The test targets 2 and 9 miss 3.5 by 1.5 and 5.5. Their own mean, 5.5, would give 12.25. */
    @ParameterizedTest
    @CsvSource({"mse, 16.25", "train_mse, 2.9166666667"})
    void fitsOnTrainingRowsOnly(String metric, double expected) throws IOException {
        Files.writeString(directory.resolve("test.csv"), "x,y\n0.6,2\n0.8,9\n");
        assertThat(computeBaseline(REGRESSION, "task: regression, test: test.csv", "metric: " + metric, "epochs: 1")
                        .orElseThrow())
                .isCloseTo(expected, within(1e-9));
    }

    /** The classes have the frequencies 3/4 and 1/4, so each output's mean squared error is 3/16. */
    @ParameterizedTest
    @CsvSource({
        "accuracy, 0.75",
        "train_accuracy, 0.75",
        "balanced_accuracy, 0.5",
        "sensitivity, 0",
        "specificity, 1",
        "mcc, 0",
        "auc, 0.5",
        "mse, 0.1875"
    })
    void predictsClassFrequenciesForClassification(String metric, double expected) throws IOException {
        assertThat(computeBaseline(
                                CLASSIFICATION, "target: y", "on_training_rows: true, metric: " + metric, "epochs: 1")
                        .orElseThrow())
                .isCloseTo(expected, within(1e-9));
    }

    @Test
    void predictsOneOfThreeEqualClassesUnderStratifiedHoldout() {
        // Iris has three classes of 50 rows.
        assertThat(Baseline.of(SimulatedAnalysis.createExperiment("seeds: 3")).orElseThrow())
                .isCloseTo(1.0 / 3, within(1e-12));
    }

    @Test
    void isEmptyForMetricThatConstantModelLacks() throws IOException {
        assertThat(computeBaseline(CLASSIFICATION, "target: y", "metric: quantization_error", "model: som, map: 2x2"))
                .isEmpty();
        assertThat(computeBaseline(REGRESSION, "target: none", "holdout: 0.3", "model: som, map: 2x2"))
                .isEmpty();
    }
}
