package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Estimates follow the lane count that they are given, whatever this processor's is. */
@ParameterizedClass(name = "{0} lanes")
@ValueSource(ints = {4, 8, 16})
class LaneCountCostTest {
    @Parameter
    int laneCount;

    private static double estimateSeconds(int seedCount, String grid, int laneCount) {
        return new CostEstimator(
                        StudyFixtures.loadExperiment("data: {path: wbcd.csv}\nseeds: " + seedCount + "\ngrid: " + grid),
                        laneCount)
                .estimateTrainingSeconds();
    }

    @Test
    void batchesLearningRatesLikeSeeds() {
        Experiment rates = StudyFixtures.loadExperiment(
                "data: {path: iris.csv}\nseeds: 1\ngrid: {learning_rate: {from: 0.01, to: 0.32, steps: 32}}");
        Experiment seeds = StudyFixtures.loadExperiment("data: {path: iris.csv}\nseeds: 32");
        Experiment singleRun = StudyFixtures.loadExperiment("data: {path: iris.csv}\nseeds: 1");

        assertThat(new CostEstimator(rates, laneCount)
                        .estimateRunSeconds(rates.grid().get(5)))
                .isEqualTo(new CostEstimator(seeds, laneCount)
                        .estimateRunSeconds(seeds.grid().get(0)))
                .isLessThan(new CostEstimator(singleRun, laneCount).estimateTrainingSeconds());
    }

    /** With one run per lane, an idle lane takes as long as a used one. The epochs make scoring negligible. */
    @ParameterizedTest
    @ValueSource(strings = {"hidden: 2", "hidden: 2, trainer: traingd", "model: perceptron, rule: delta"})
    void chargesForIdleLanes(String keys) {
        String grid = "{epochs: 100000, " + keys + "}";
        double fullVector = estimateSeconds(laneCount, grid, laneCount);

        assertThat(estimateSeconds(laneCount - 1, grid, laneCount)).isCloseTo(fullVector, withinPercentage(1));
        assertThat(estimateSeconds(2 * laneCount, grid, 2 * laneCount)).isCloseTo(fullVector, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"model: competitive", "model: lvq", "model: rbf, steps: 1000000, epochs: 1"})
    void chargesPrototypeSearchPerVector(String keys) {
        String grid = "{prototypes: 384, " + keys + "}";

        assertThat(estimateSeconds(1, grid, laneCount)).isGreaterThan(1.1 * estimateSeconds(1, grid, 2 * laneCount));
    }
}
