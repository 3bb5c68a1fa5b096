package org.plastigrid.spark.report;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.RocAuc;
import org.plastigrid.spark.report.view.Chart;

/** The one-against-rest ROC curve of a class, without the points that are too close together to be visible. */
final class RocCurve {
    /** The minimum Manhattan distance between two points, other than the last two. */
    private static final double MIN_POINT_DISTANCE = 0.004;
    /** The Manhattan length of every ROC curve. */
    private static final double CURVE_LENGTH = 2;

    private RocCurve() {}

    /** Returns a series without points unless {@code predictions} has rows both of and not of class {@code label}. */
    static Chart.Series of(Predictions predictions, int label, String name) {
        double[] positiveScores = computeSortedScores(predictions, label, true);
        double[] negativeScores = computeSortedScores(predictions, label, false);
        DoubleStream.Builder falsePositiveRates = DoubleStream.builder();
        DoubleStream.Builder truePositiveRates = DoubleStream.builder();
        // The threshold falls from the highest score, and these count the scores that are still below it.
        int falseNegativeCount = positiveScores.length;
        int trueNegativeCount = negativeScores.length;
        double drawnLength = -1;
        while (positiveScores.length > 0 && negativeScores.length > 0 && drawnLength < CURVE_LENGTH) {
            double falsePositiveRate = 1 - (double) trueNegativeCount / negativeScores.length;
            double truePositiveRate = 1 - (double) falseNegativeCount / positiveScores.length;
            if (falsePositiveRate + truePositiveRate >= Math.min(CURVE_LENGTH, drawnLength + MIN_POINT_DISTANCE)) {
                falsePositiveRates.add(falsePositiveRate);
                truePositiveRates.add(truePositiveRate);
                drawnLength = falsePositiveRate + truePositiveRate;
            }
            double threshold = Math.max(
                    getMaximum(positiveScores, falseNegativeCount), getMaximum(negativeScores, trueNegativeCount));
            while (falseNegativeCount > 0 && positiveScores[falseNegativeCount - 1] >= threshold) {
                falseNegativeCount--;
            }
            while (trueNegativeCount > 0 && negativeScores[trueNegativeCount - 1] >= threshold) {
                trueNegativeCount--;
            }
        }
        return new Chart.Series(
                name,
                Chart.Style.LINE,
                falsePositiveRates.build().toArray(),
                truePositiveRates.build().toArray());
    }

    private static double getMaximum(double[] sortedScores, int prefixLength) {
        return prefixLength == 0 ? Double.NEGATIVE_INFINITY : sortedScores[prefixLength - 1];
    }

    private static double[] computeSortedScores(Predictions predictions, int label, boolean isPositive) {
        double[] scores = IntStream.range(0, predictions.outputs().rows())
                .filter(row -> (predictions.actual()[row] == label) == isPositive)
                .mapToDouble(row -> RocAuc.computeScore(predictions.outputs(), row, label))
                .filter(Double::isFinite)
                .toArray();
        Arrays.sort(scores);
        return scores;
    }
}
