package org.plastigrid.model.rbf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.prototype.TrainingState;

/** The expected values are calculated from the formulas in docs/prototypes.md. */
class RbfLayerTest {
    private static Matrix createColumn(float... values) {
        return new Matrix(values.length, 1, values);
    }

    private static TrainingState createState(Matrix centres, Matrix inputs) {
        Examples examples = new Examples(inputs, new float[inputs.rows()], new float[inputs.rows()]);
        return TrainingState.from(centres, KernelMemory.createSmall(), examples, new double[inputs.rows()]);
    }

    @Test
    void derivesWidthFromTwoNearestDistinctCentres() {
        Matrix centres = createColumn(0, 0, 1, 7);
        RbfLayer layer = RbfLayer.from(createState(centres, centres), 2);
        // Twice the root mean square of (1, 7), (1, 7), (1, 1) and (6, 7).
        assertThat(layer.widths().values()).containsExactly(new float[] {10, 10, 2, 13.038405f}, within(1e-5f));
        float far = (float) Math.exp(-16 / 340.0);
        float near = (float) Math.exp(-9 / 200.0);
        assertThat(layer.computeActivations(createColumn(3)).values())
                .containsExactly(new float[] {near, near, (float) Math.exp(-0.5), far}, within(1e-6f));
    }

    @Test
    void derivesWidthOfSingleUnitFromRows() {
        TrainingState state = createState(createColumn(0), createColumn(1, 7));
        assertThat(RbfLayer.from(state, 1).widths().values()).containsExactly(5);
    }
}
