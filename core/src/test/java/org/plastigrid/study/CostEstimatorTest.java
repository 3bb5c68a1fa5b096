package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

/**
 * Holds estimates to operation counts worked by hand, times the cost models' fitted unit costs. Iris has 4 inputs,
 * 3 classes and, under the default holdout, 105 training rows.
 */
class CostEstimatorTest {
    private static final double CYCLES_PER_SECOND = 3.3e9;
    private static final Percentage TOLERANCE = withinPercentage(1e-7);

    private static Experiment loadIrisExperiment(int seedCount, String grid) {
        return StudyFixtures.loadExperiment("data: {path: iris.csv}\nseeds: " + seedCount + "\ngrid: " + grid);
    }

    private static double estimateTrainingSeconds(int seedCount, String grid) {
        return new CostEstimator(loadIrisExperiment(seedCount, grid), 16).estimateTrainingSeconds();
    }

    /**
     * 32 runs of a 4-8-3 network fill two vectors. For each row, a vector updates 5 x 8 + 9 x 3 = 67 weights at 1.5
     * cycles, propagates 8 x 3 deltas at 1, evaluates 11 units at 8, and enters 2 layers at 15. Both vectors share a
     * latency of 70 cycles for each layer.
     */
    @Test
    void chargesOnlineEpochsByWeightUpdates() {
        double cyclesPerRow = 2 * (67 * 1.5 + 24 + 11 * 8 + 2 * 15) + 2 * 70;

        assertThat(estimateTrainingSeconds(32, "{hidden: 8, epochs: 1100}")
                        - estimateTrainingSeconds(32, "{hidden: 8, epochs: 100}"))
                .isCloseTo(1000 * 105 * cyclesPerRow / CYCLES_PER_SECOND, TOLERANCE);
    }

    /**
     * 16 runs fill one vector. For each row it has 56 forward, 24 backward and 67 gradient products at 0.7 cycles, 11
     * units at 8, and 30 cycles of overhead. A block of 32 rows costs 200 cycles for each of 2 layers, and an epoch
     * updates 67 weights at 3.75.
     */
    @Test
    void chargesFullBatchEpochsByProducts() {
        double cycles = 1000 * (105 * ((56 + 24 + 67) * 0.7 + 11 * 8 + 30 + 2 * 200.0 / 32) + 67 * 3.75);
        String grid = "{hidden: 8, trainer: traingd, epochs: %d}";

        assertThat(estimateTrainingSeconds(16, grid.formatted(1100)) - estimateTrainingSeconds(16, grid.formatted(100)))
                .isCloseTo(cycles / CYCLES_PER_SECOND, TOLERANCE);
    }

    /**
     * 96 prototypes are 6 vectors. A step takes 25 ns, 1 ns for each vector, 0.25 ns for each of 4 x 6 distance terms,
     * and 10 + 4 x 0.6 ns to move the winner.
     */
    @Test
    void chargesCompetitiveStepsByDistanceTerms() {
        String grid = "{model: competitive, prototypes: 96, steps: %d}";

        assertThat(estimateTrainingSeconds(3, grid.formatted(11_000))
                        - estimateTrainingSeconds(3, grid.formatted(1_000)))
                .isCloseTo(3 * 10_000 * (25 + 6 + 24 * 0.25 + 10 + 4 * 0.6) * 1e-9, TOLERANCE);
    }

    /**
     * Textures has 48 images at 0.5 ms, and 34 training rows. With 64 pixels, a split's PCA takes 34 x 34 x 64
     * products at 0.2 ns for the Gram matrix, and 34^3 operations at 5 ns for its eigenvectors.
     */
    @Test
    void chargesExtractionOnceAndPcaOncePerSplit() {
        Experiment experiment = StudyFixtures.loadExperiment(
                "data: {path: textures}\nseeds: 5\ngrid: {image_size: 8, pca: 3, hidden: [2, 3, 4]}");
        PreprocessingPlan plan = PreprocessingPlan.of(experiment, runIndex -> runIndex);

        assertThat(new CostEstimator(experiment, 16).estimatePreprocessingSeconds(plan))
                .isCloseTo(48 * 5e-4 + 5 * (34 * 34 * 64 * 0.2e-9 + 34 * 34 * 34 * 5e-9), TOLERANCE);
    }

    /** A PCA of iris takes 4 x 4 x 105 products at 0.2 ns, and 4^3 operations at 5 ns. */
    @Test
    void scalesOnlyTheTrainingOfAReplayByItsEpochs() {
        Experiment experiment = loadIrisExperiment(8, "{pca: 2, epochs: 200}");
        CostEstimator estimator = new CostEstimator(experiment, 16);

        assertThat(estimator.estimateReplaySeconds(experiment.grid().get(0), 8, 50))
                .isCloseTo(8 * (4 * 4 * 105 * 0.2e-9 + 64 * 5e-9) + estimator.estimateTrainingSeconds() / 4, TOLERANCE);
    }

    /** The reference is the sum over all configurations. An even stride would meet only one value of the last axis. */
    @Test
    void samplesLargeGridWithoutAliasing() {
        Experiment experiment = loadIrisExperiment(
                2,
                "{model: competitive, prototypes: {from: 1, to: 100}, steps: [100, 1000000], learning_rate: {from: 0.01, to: 0.5, steps: 40}}");
        CostEstimator estimator = new CostEstimator(experiment, 16);

        assertThat(estimator.estimateTrainingSeconds())
                .isCloseTo(
                        sumRunSeconds(estimator, experiment, LongStream.range(0, experiment.getRunCount())),
                        withinPercentage(2));
    }

    /** The reference is the sum over all pending runs, which are the last 3 of every 10. */
    @Test
    void samplesOnlyPendingRuns() {
        Experiment experiment = loadIrisExperiment(
                5, "{hidden: {from: 1, to: 50}, learning_rate: {from: 0.01, to: 0.5, steps: 20}, epochs: [10, 1000]}");
        CostEstimator estimator = new CostEstimator(experiment, 16);
        LongStream pending = LongStream.range(0, 10_000).filter(runIndex -> runIndex % 10 >= 7);

        assertThat(estimator.estimateTrainingSeconds(
                        3_000,
                        runIndex -> Math.max(runIndex, runIndex / 10 * 10 + 7),
                        runIndex -> runIndex % 10 >= 7 ? runIndex / 10 * 10 + 10 : runIndex))
                .isCloseTo(sumRunSeconds(estimator, experiment, pending), withinPercentage(2));
    }

    private static double sumRunSeconds(CostEstimator estimator, Experiment experiment, LongStream runIndexes) {
        return runIndexes
                .mapToDouble(runIndex ->
                        estimator.estimateRunSeconds(experiment.getRun(runIndex).configuration()))
                .sum();
    }
}
