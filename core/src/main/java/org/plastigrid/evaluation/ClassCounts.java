package org.plastigrid.evaluation;

import java.util.function.IntToDoubleFunction;

/**
 * The diagonal and the margins of a confusion matrix, and the metrics that follow from them. Whether a metric is defined
 * (not NaN) depends on the true classes alone, so a poor model cannot drop its worst runs from a mean.
 */
final class ClassCounts implements MetricInput {
    private final int[] truePositives;
    private final int[] actual;
    private final int[] predicted;
    private final int rowCount;
    private final int correctCount;
    private final int positiveLabel;

    private ClassCounts(int[] truePositives, int[] actual, int[] predicted, int positiveLabel) {
        this.positiveLabel = positiveLabel;
        this.truePositives = truePositives;
        this.actual = actual;
        this.predicted = predicted;
        int rowSum = 0;
        int diagonalSum = 0;
        for (int label = 0; label < truePositives.length; label++) {
            rowSum += actual[label];
            diagonalSum += truePositives[label];
        }
        rowCount = rowSum;
        correctCount = diagonalSum;
    }

    /** @param counts a row for each true class */
    static ClassCounts fromMatrix(int[] counts, int classCount, int positiveLabel) {
        int[] truePositives = new int[classCount];
        int[] actual = new int[classCount];
        int[] predicted = new int[classCount];
        for (int truth = 0; truth < classCount; truth++) {
            truePositives[truth] = counts[truth * classCount + truth];
            for (int decision = 0; decision < classCount; decision++) {
                actual[truth] += counts[truth * classCount + decision];
                predicted[decision] += counts[truth * classCount + decision];
            }
        }
        return new ClassCounts(truePositives, actual, predicted, positiveLabel);
    }

    /** The inverse of {@link #toVector}. */
    static ClassCounts fromVector(double[] vector, int positiveLabel) {
        int[][] counts = new int[3][vector.length / 3];
        for (int index = 0; index < vector.length; index++) {
            counts[index % 3][index / 3] = (int) vector[index];
        }
        return new ClassCounts(counts[0], counts[1], counts[2], positiveLabel);
    }

    /** The counts in a form that adds up over disjoint rows. */
    double[] toVector() {
        double[] vector = new double[3 * truePositives.length];
        for (int label = 0; label < truePositives.length; label++) {
            vector[3 * label] = truePositives[label];
            vector[3 * label + 1] = actual[label];
            vector[3 * label + 2] = predicted[label];
        }
        return vector;
    }

    /** The number of rows whose true class is {@code label}. */
    int getSize(int label) {
        return actual[label];
    }

    double computeAccuracy() {
        return (double) correctCount / rowCount;
    }

    double computeBalancedAccuracy() {
        return averageOverClasses(this::computeRecall);
    }

    double computeSensitivity() {
        return aggregate(this::computeRecall);
    }

    /** The positive class's measure where there are two classes, and otherwise the macro average. */
    double aggregate(IntToDoubleFunction measure) {
        return truePositives.length == 2 ? measure.applyAsDouble(positiveLabel) : averageOverClasses(measure);
    }

    private double computeRecall(int label) {
        return (double) truePositives[label] / actual[label];
    }

    double computeSpecificity() {
        return aggregate(label -> {
            int negativeCount = rowCount - actual[label];
            return (double) (negativeCount - predicted[label] + truePositives[label]) / negativeCount;
        });
    }

    double computeF1() {
        return aggregate(label ->
                actual[label] == 0 ? Double.NaN : 2.0 * truePositives[label] / (actual[label] + predicted[label]));
    }

    /** Matthews' coefficient for any number of classes (Gorodkin 2004); 0 if only one is ever predicted. */
    double computeMcc() {
        long covariance = (long) correctCount * rowCount;
        long actualSpread = (long) rowCount * rowCount;
        long predictedSpread = actualSpread;
        for (int label = 0; label < truePositives.length; label++) {
            covariance -= (long) actual[label] * predicted[label];
            actualSpread -= (long) actual[label] * actual[label];
            predictedSpread -= (long) predicted[label] * predicted[label];
        }
        if (actualSpread == 0) {
            return Double.NaN;
        }
        return predictedSpread == 0 ? 0 : covariance / StrictMath.sqrt((double) actualSpread * predictedSpread);
    }

    /** The plain mean of a measure over the classes that have rows. */
    private double averageOverClasses(IntToDoubleFunction measure) {
        double sum = 0;
        int present = 0;
        for (int label = 0; label < truePositives.length; label++) {
            if (actual[label] > 0) {
                sum += measure.applyAsDouble(label);
                present++;
            }
        }
        return sum / present;
    }
}
