package org.plastigrid.model.prototype;

import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;

/**
 * The mean and the first two principal axes of some rows, by orthogonal iteration. It is only an initialization, so it
 * uses a bounded sample and a fixed iteration count, whatever the number of inputs.
 *
 * @param axes two unit vectors; an axis is zero if the data's rank is too low
 * @param deviations the standard deviation along each axis
 */
record PrincipalPlane(double[] mean, double[][] axes, double[] deviations) {
    static final int MAX_ROW_COUNT = 1000;
    static final int ITERATION_COUNT = 20;

    static PrincipalPlane of(Matrix inputs) {
        int rowCount = Math.min(inputs.rows(), MAX_ROW_COUNT);
        double[] mean = new double[inputs.columns()];
        double[][] centred = new double[rowCount][mean.length];
        for (int row = 0; row < rowCount; row++) {
            for (int input = 0; input < mean.length; input++) {
                centred[row][input] = inputs.get(row, input);
            }
            addScaled(mean, 1, centred[row]);
        }
        scaleVector(mean, 1.0 / rowCount);
        for (double[] row : centred) {
            addScaled(row, -1, mean);
        }
        UniformRandomProvider random = new RandomStreams(0, 0).createStream("principal plane");
        double[][] axes = {
            random.doubles(mean.length, -1, 1).toArray(),
            random.doubles(mean.length, -1, 1).toArray()
        };
        double[] deviations = new double[2];
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            axes = multiplyByScatterMatrix(axes, centred);
            deviations[0] = Math.sqrt(normaliseVector(axes[0]) / rowCount);
            addScaled(axes[1], -computeDotProduct(axes[0], axes[1]), axes[0]);
            deviations[1] = Math.sqrt(normaliseVector(axes[1]) / rowCount);
        }
        return new PrincipalPlane(mean, axes, deviations);
    }

    /** Returns coordinate {@code input} of the point {@code first} and {@code second} deviations along the axes. */
    double getCoordinate(int input, double first, double second) {
        return mean[input] + first * deviations[0] * axes[0][input] + second * deviations[1] * axes[1][input];
    }

    /** Returns the signed distance of a row from the mean along {@code axis}. */
    double projectRow(int axis, Matrix inputs, int row) {
        double sum = 0;
        for (int input = 0; input < mean.length; input++) {
            sum += (inputs.get(row, input) - mean[input]) * axes[axis][input];
        }
        return sum;
    }

    private static double[][] multiplyByScatterMatrix(double[][] axes, double[][] centred) {
        double[][] products = new double[axes.length][axes[0].length];
        for (double[] row : centred) {
            for (int axis = 0; axis < axes.length; axis++) {
                addScaled(products[axis], computeDotProduct(row, axes[axis]), row);
            }
        }
        return products;
    }

    /** Returns the length before normalisation. */
    private static double normaliseVector(double[] vector) {
        double length = Math.sqrt(computeDotProduct(vector, vector));
        scaleVector(vector, length > 0 ? 1 / length : 0);
        return length;
    }

    private static double computeDotProduct(double[] left, double[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    private static void addScaled(double[] sum, double factor, double[] vector) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * vector[i];
        }
    }

    private static void scaleVector(double[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= factor;
        }
    }
}
