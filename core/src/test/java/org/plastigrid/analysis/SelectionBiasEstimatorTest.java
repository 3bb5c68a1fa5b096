package org.plastigrid.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.Source;
import org.plastigrid.study.Plan;

class SelectionBiasEstimatorTest {
    private static final int ROW_COUNT = 100;
    private static final int FIRST_GROUP_SIZE = 60;

    private final Random random = new Random(1);

    @TempDir
    Path directory;

    @Test
    void estimatesGainOfSelectingAmongEqualCandidates() {
        double trueBias = 0;
        double estimated = 0;
        for (int study = 0; study < 40; study++) {
            List<ToDoubleFunction<int[]>> scorers =
                    IntStream.range(0, 10).mapToObj(item -> createScorer(0.8)).toList();
            int[] all = IntStream.generate(() -> 1).limit(200).toArray();
            trueBias += scorers.stream()
                            .mapToDouble(item -> item.applyAsDouble(all))
                            .max()
                            .orElseThrow()
                    - 0.8;
            estimated += SelectionBiasEstimator.estimate(scorers, 200, 100).orElseThrow();
        }
        assertThat(trueBias / 40).isGreaterThan(0.035);
        assertThat(estimated / 40).isCloseTo(trueBias / 40, within(0.008));
        assertThat(SelectionBiasEstimator.estimate(List.of(createScorer(0.6), createScorer(0.95)), 200, 100)
                        .orElseThrow())
                .isZero();
    }

    private ToDoubleFunction<int[]> createScorer(double probability) {
        double[] uniforms = random.doubles(200).toArray();
        return weights -> (double) IntStream.range(0, 200)
                        .filter(row -> uniforms[row] < probability)
                        .map(row -> weights[row])
                        .sum()
                / Arrays.stream(weights).sum();
    }

    /**
     * By hand: one candidate is exact on the larger of two groups only, and the other on the smaller only. A resample
     * with out-of-bag rows holds one group twice. If that is the smaller, which has the probability 1/2, the other
     * candidate is selected and loses the full {@code gap} on the larger group. So the bias is gap / 2. About 250
     * resamples have out-of-bag rows, which gives a standard error of gap / 32.
     */
    @ParameterizedTest
    @CsvSource({
        "classification, accuracy, 1",
        "classification, balanced_accuracy, 1",
        "classification, mcc, 2",
        "classification, auc, 1",
        "regression, rmse, 3",
        "regression, mae, 3",
        "regression, mse, 9"
    })
    void resamplesGroupsAndScoresInTheRankingMetric(String task, String metric, double gap) throws IOException {
        assertThat(estimateBias(task, "group: site, metric: " + metric)).isCloseTo(gap / 2, within(gap / 10));
    }

    /** By hand: the second candidate wins a resample of rows with P(Binomial(100, 0.6) < 50) = 0.017, and loses less than 1. */
    @ParameterizedTest
    @ValueSource(strings = {"accuracy", "balanced_accuracy"})
    void resamplesRowsWithoutGroups(String metric) throws IOException {
        assertThat(estimateBias("classification", "metric: " + metric)).isStrictlyBetween(0.0, 0.017);
    }

    private double estimateBias(String task, String evaluation) throws IOException {
        Files.write(
                directory.resolve("data.csv"),
                Stream.concat(
                                Stream.of("site,x,y"),
                                IntStream.range(0, ROW_COUNT)
                                        .mapToObj(row ->
                                                (row < FIRST_GROUP_SIZE ? "a," : "b,") + Math.sin(row) + "," + row % 2))
                        .toList());
        Path study = Files.writeString(
                directory.resolve("study.yaml"),
                "data: {path: data.csv, task: %s}\nevaluation: {%s}".formatted(task, evaluation));
        Protocol protocol = Plan.load(Source.of(study)).experiments().getFirst().protocol();
        boolean isRegression = task.equals("regression");
        List<Predictions> candidates = List.of(
                createPredictions(isRegression, row -> row >= FIRST_GROUP_SIZE),
                createPredictions(isRegression, row -> row < FIRST_GROUP_SIZE));
        return SelectionBiasEstimator.estimate(protocol, candidates).orElseThrow();
    }

    /** A row that is not exact gets the other class, or an error of 3. */
    private static Predictions createPredictions(boolean isRegression, IntPredicate isExact) {
        double[] actual =
                IntStream.range(0, ROW_COUNT).mapToDouble(row -> row % 2).toArray();
        double[] predicted = new double[ROW_COUNT];
        Matrix outputs = new Matrix(ROW_COUNT, isRegression ? 1 : 2);
        for (int row = 0; row < ROW_COUNT; row++) {
            predicted[row] = isExact.test(row) ? actual[row] : isRegression ? actual[row] + 3 : 1 - actual[row];
            outputs.set(row, isRegression ? 0 : (int) predicted[row], 1);
        }
        return new Predictions(IntStream.rangeClosed(1, ROW_COUNT).toArray(), actual, predicted, outputs);
    }
}
