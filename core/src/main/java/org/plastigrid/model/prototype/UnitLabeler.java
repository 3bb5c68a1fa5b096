package org.plastigrid.model.prototype;

import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.NearestPrototypeSearch;

/** Computes the outputs of the units of an unsupervised layer from the training rows assigned to them. */
final class UnitLabeler {
    private UnitLabeler() {}

    static int getOutputCount(DatasetShape shape) {
        return shape.task() == Task.REGRESSION ? 1 : shape.classCount();
    }

    /** Returns class-weighted class fractions or mean targets. A unit without rows copies the nearest with rows. */
    static Matrix computeOutputs(
            NearestPrototypeSearch search, Matrix prototypes, Examples examples, DatasetShape shape) {
        int outputCount = getOutputCount(shape);
        Matrix outputs = new Matrix(prototypes.rows(), outputCount);
        if (outputCount == 0) {
            return outputs;
        }
        double[] sums = new double[outputs.values().length];
        double[] totals = new double[prototypes.rows()];
        int[] winners =
                Codebook.findBestMatchingUnits(search, examples.inputs()).units();
        for (int row = 0; row < winners.length; row++) {
            double weight = examples.weights()[row];
            float target = examples.targets()[row];
            totals[winners[row]] += weight;
            if (shape.task() == Task.REGRESSION) {
                sums[winners[row]] += weight * target;
            } else {
                sums[winners[row] * outputCount + (int) target] += weight;
            }
        }
        for (int index = 0; index < sums.length; index++) {
            outputs.values()[index] = (float) (sums[index] / totals[index / outputCount]);
        }
        return new Codebook(prototypes, outputs, null, false)
                .fillMissingOutputs(unit -> totals[unit] > 0)
                .outputs();
    }
}
