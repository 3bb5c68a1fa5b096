package org.plastigrid.evaluation;

import org.plastigrid.data.Matrix;

/**
 * A classifier's outputs on some rows.
 *
 * @param outputs finite, with a column for each class
 * @param labels each row's true class
 */
record ClassOutputs(Matrix outputs, int[] labels, ClassCounts counts) implements MetricInput {
    double computeMse() {
        return computeMse(outputs, labels);
    }

    /** The mean over rows and outputs, against 1 for the row's class and 0 for the others. */
    static double computeMse(Matrix outputs, int[] labels) {
        float[] values = outputs.values();
        int classCount = outputs.columns();
        double sum = 0;
        for (int row = 0; row < labels.length; row++) {
            double rowSum = 0;
            for (int label = 0; label < classCount; label++) {
                // Subtracts 1 for the row's class, without an unpredictable branch.
                double error = (double) values[row * classCount + label] - (((label ^ labels[row]) - 1) >>> 31);
                rowSum += error * error;
            }
            sum += rowSum;
        }
        return sum / labels.length / classCount;
    }

    /** Equals {@link ClassCounts#computeAccuracy}, and allocates no confusion matrix. */
    static double computeAccuracy(Matrix outputs, int[] labels) {
        int correctCount = 0;
        for (int row = 0; row < labels.length; row++) {
            correctCount += MetricValues.predictClass(outputs, row) == labels[row] ? 1 : 0;
        }
        return (double) correctCount / labels.length;
    }
}
