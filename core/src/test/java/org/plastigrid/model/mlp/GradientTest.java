package org.plastigrid.model.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.function.ExactFunctions;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.model.mlp.network.NetworkSpec;

/**
 * One step of traingd at rate 1 is the negative gradient. Central differences of a scalar network give the expected
 * value.
 */
class GradientTest {
    static List<String> listDifferentiableFunctions() {
        return TransferFunctions.getAll().stream()
                .filter(function -> function.slope() != null)
                .map(TransferFunction::name)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("listDifferentiableFunctions")
    void matchesFiniteDifferencesInHiddenAndOutputLayers(String function) {
        assertGradientMatches("hidden: 5-4, activation: " + function + ", output: logsig");
        assertGradientMatches("hidden: 5-4, activation: tansig, steepness: 1.5, output: " + function);
    }

    private static void assertGradientMatches(String gridKeys) {
        MlpFixture fixture = MlpFixture.of(3, gridKeys + ", trainer: traingd, learning_rate: 1, epochs: 1");
        float[] initialWeights = fixture.createInitialWeights();
        float[] trainedWeights = MlpFixture.getWeights(fixture.trainCopies(1));
        assertThat(MlpFixture.getWeights(fixture.trainCopies(16))).containsExactly(trainedWeights);

        double[] weights = new double[initialWeights.length];
        Arrays.setAll(weights, index -> initialWeights[index]);
        double maxDerivative = 0;
        for (int index = 0; index < weights.length; index++) {
            weights[index] = initialWeights[index] + 1e-7;
            double upperLoss = computeLoss(fixture, weights);
            weights[index] = initialWeights[index] - 1e-7;
            double derivative = (upperLoss - computeLoss(fixture, weights)) / 2e-7;
            weights[index] = initialWeights[index];
            assertThat((double) initialWeights[index] - trainedWeights[index])
                    .as("weight %s of %s", index, gridKeys)
                    .isCloseTo(derivative, within(2e-6));
            maxDerivative = Math.max(maxDerivative, Math.abs(derivative));
        }
        assertThat(maxDerivative).isGreaterThan(1e-3);
    }

    /** The weighted mean squared error on the 0..1 scale, or the cross-entropy, in double precision. */
    private static double computeLoss(MlpFixture fixture, double[] weights) {
        TransferFunction outputFunction =
                fixture.network().activations().getLast().function();
        TransferFunction.Interval range = outputFunction.range();
        double sum = 0;
        for (int row = 0; row < MlpFixture.ROW_COUNT; row++) {
            double[] outputs = computeOutputs(fixture, weights, row);
            for (int unit = 0; unit < outputs.length; unit++) {
                double target = fixture.examples().targets()[row] == unit ? 1 : 0;
                double output = range.isBounded() ? (outputs[unit] - range.low()) / range.getWidth() : outputs[unit];
                sum += fixture.examples().weights()[row]
                        * (outputFunction.name().equals("softmax")
                                ? -target * Math.log(output)
                                : (target - output) * (target - output));
            }
        }
        return sum / (MlpFixture.ROW_COUNT * 3);
    }

    private static double[] computeOutputs(MlpFixture fixture, double[] weights, int row) {
        NetworkSpec network = fixture.network();
        double[] values = new double[MlpFixture.INPUT_COUNT];
        Arrays.setAll(values, input -> fixture.examples().inputs().get(row, input));
        int weightIndex = 0;
        for (int layer = 0; layer < network.sizes().getLayerCount(); layer++) {
            double[] netInputs = new double[network.sizes().getUnitCount(layer)];
            for (int input = 0; input <= values.length; input++) {
                for (int unit = 0; unit < netInputs.length; unit++) {
                    netInputs[unit] +=
                            weights[weightIndex++] * (input < values.length ? values[input] : 1) * network.steepness();
                }
            }
            String name = network.activations().get(layer).function().name();
            double exponentialSum = Arrays.stream(netInputs).map(Math::exp).sum();
            values = Arrays.stream(netInputs)
                    .map(
                            name.equals("softmax")
                                    ? netInput -> Math.exp(netInput) / exponentialSum
                                    : ExactFunctions.BY_NAME.get(name))
                    .toArray();
        }
        return values;
    }
}
