package org.plastigrid.model.prototype;

import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.NearestPrototypeSearch;

/**
 * The prototypes of a run in training, and its examples.
 *
 * @param rowWeights each row's class weight times its metaplasticity multiplier
 */
public record TrainingState(
        KernelMemory memory, NearestPrototypeSearch prototypes, Examples examples, double[] rowWeights) {
    public static TrainingState from(
            Matrix initialPrototypes, KernelMemory memory, Examples examples, double[] multipliers) {
        double[] rowWeights = new double[multipliers.length];
        for (int row = 0; row < rowWeights.length; row++) {
            rowWeights[row] = examples.weights()[row] * multipliers[row];
        }
        return new TrainingState(memory, Codebook.createSearch(memory, initialPrototypes), examples, rowWeights);
    }

    public int findNearest(int row) {
        return prototypes.findNearest(examples.inputs().values(), row);
    }

    /**
     * Returns the fraction of the distance to {@code row} that a prototype moves at {@code rate}. The row's weight
     * multiplies the odds rate / (1 - rate), so it scales a small rate linearly, and no prototype overshoots the row.
     */
    float computeStepSize(double rate, int row) {
        double weight = rowWeights[row];
        return (float) (weight == 1 ? rate : weight * rate / (1 - rate + weight * rate));
    }

    public Matrix copyPrototypes() {
        return new Matrix(prototypes.getPrototypeCount(), examples.inputs().columns(), prototypes.copyWeights());
    }
}
