package org.plastigrid.model.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.model.mlp.network.Initialisation;
import org.plastigrid.model.mlp.network.NetworkSpec;

/** Expected values are derived from the formulas in docs/methods.md. */
class InitialisationTest {
    /** The first input spans 0..4, the second is constant, and the third spans -1..1. */
    private static final Matrix INPUTS = new Matrix(2, 3, new float[] {0, 7, 1, 4, 7, -1});

    private static Matrix createFirstLayer(Initialisation initialisation, String gridKeys) {
        NetworkSpec network = MlpFixture.of(2, gridKeys).network();
        return new MlpModel(network, initialisation.createWeights(network, INPUTS, new RandomStreams(5, 1)))
                .getArrays()
                .get("layer_1");
    }

    @Test
    void glorotScalesTheSameUniformSamplesForAnyFunction() {
        Matrix uniform = createFirstLayer(Initialisation.UNIFORM, "hidden: 21, activation: poslin");
        Matrix glorot = createFirstLayer(Initialisation.GLOROT, "hidden: 21, activation: logsig");
        float minWeight = 0;
        float maxWeight = 0;
        for (int unit = 0; unit < 21; unit++) {
            for (int input = 0; input < 3; input++) {
                // sqrt(6 / (3 + 21)) = 0.5
                assertThat(glorot.get(input, unit)).isEqualTo(uniform.get(input, unit) / 2);
                minWeight = Math.min(minWeight, uniform.get(input, unit));
                maxWeight = Math.max(maxWeight, uniform.get(input, unit));
            }
            assertThat(glorot.get(3, unit)).isZero();
            assertThat(uniform.get(3, unit)).isNotZero();
        }
        assertThat(minWeight).isBetween(-1f, -0.8f);
        assertThat(maxWeight).isBetween(0.8f, 1f);
    }

    @Test
    void nguyenWidrowDistributesUnitsOverTheActiveRange() {
        // Four units and two varying inputs: G = 0.7 sqrt(4) = 1.4. satlin is active on 0.5 +- 0.5.
        Matrix layer = createFirstLayer(Initialisation.NGUYEN_WIDROW, "hidden: 4, activation: satlin");
        double[] unscaledBiases = {-1.4, -1.4 / 3, 1.4 / 3, 1.4};
        for (int unit = 0; unit < 4; unit++) {
            assertThat(layer.get(1, unit)).isZero();
            assertThat(Math.hypot(2 * layer.get(0, unit), layer.get(2, unit))).isCloseTo(0.5 * 1.4, within(1e-6));
            double centreNetInput = 2 * layer.get(0, unit) + layer.get(3, unit);
            assertThat(centreNetInput)
                    .isCloseTo(0.5 + 0.5 * unscaledBiases[unit] * Math.signum(layer.get(0, unit)), within(1e-6));
        }
    }

    @Test
    void nguyenWidrowIsUniformIfTheActiveRangeIsUnbounded() {
        assertThat(createFirstLayer(Initialisation.NGUYEN_WIDROW, "activation: poslin")
                        .values())
                .containsExactly(createFirstLayer(Initialisation.UNIFORM, "activation: poslin")
                        .values());
    }
}
