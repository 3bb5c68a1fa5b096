package org.plastigrid.model.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.model.mlp.optimizer.OptimizerTypes;

class TrainersTest {
    /** The expected values come from trainers.py: JAX's automatic differentiation, in double precision. */
    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "trainers.txt", delimiter = '|', maxCharsPerColumn = 100_000)
    void matchesJaxAfterTenEpochs(
            int classCount, String gridKeys, double meanMultiplier, double effectiveRowCount, String expectedWeights) {
        MlpFixture fixture = MlpFixture.of(classCount, gridKeys + ", epochs: 10");
        TrainingResult result = fixture.trainCopies(1);
        float[] actual = MlpFixture.getWeights(result);
        assertThat(MlpFixture.getWeights(fixture.trainCopies(16))).containsExactly(actual);

        double[] expected = Arrays.stream(expectedWeights.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(actual).hasSize(expected.length);
        float[] initial = fixture.createInitialWeights();
        double displacement = 0;
        double error = 0;
        for (int index = 0; index < expected.length; index++) {
            displacement = Math.hypot(displacement, expected[index] - initial[index]);
            error = Math.hypot(error, expected[index] - actual[index]);
        }
        // Second-order methods divide by small curvatures, which amplifies the rounding error of single precision.
        boolean isSecondOrder = gridKeys.contains("trainscg") || gridKeys.contains("trainlm");
        assertThat(error / displacement).isLessThan(isSecondOrder ? 5e-3 : 1e-4);
        assertThat(result.metrics().get(Metric.MEAN_MULTIPLIER))
                .isCloseTo(meanMultiplier, within(1e-3 * meanMultiplier));
        assertThat(result.metrics().get(Metric.EFFECTIVE_ROWS))
                .isCloseTo(effectiveRowCount, within(1e-3 * effectiveRowCount));
    }

    static List<String> listOptimizerKeys() {
        return OptimizerTypes.ALL.stream().map(OptimizerType::key).toList();
    }

    /**
     * A single run trains in one stage. Two runs with a goal, here unreachable, are repacked after epochs 24 and 48.
     */
    @ParameterizedTest
    @MethodSource("listOptimizerKeys")
    void restoresOptimizerStateAfterRepacking(String trainer) {
        MlpFixture fixture =
                MlpFixture.of(0, "hidden: 2, goal: 1e-30, epochs: 60, weight_decay: 0, trainer: " + trainer);
        TrainingResult singleStage = fixture.trainCopies(1);

        assertThat(singleStage.epochCount()).isGreaterThan(24);
        assertThat(MlpFixture.getWeights(fixture.trainCopies(2))).containsExactly(MlpFixture.getWeights(singleStage));
    }

    /** A budget of 0 bytes prepacks no row. */
    @ParameterizedTest
    @MethodSource("listOptimizerKeys")
    void trainsTheSameWeightsWithoutPrepackedRows(String trainer) {
        MlpFixture fixture = MlpFixture.of(3, "epochs: 3, trainer: " + trainer);
        MlpTrainer withoutPrepacking = new MlpTrainer(new MemoryBudget(0, 1));
        for (int runCount : new int[] {1, 16}) {
            List<TrainingResult> results = withoutPrepacking.train(
                    Collections.nCopies(runCount, fixture.createRequest()), (_, _) -> fixture.createInitialWeights());
            assertThat(MlpFixture.getWeights(results.getLast()))
                    .containsExactly(MlpFixture.getWeights(fixture.trainCopies(1)));
        }
    }
}
