package org.plastigrid.evaluation;

import java.util.Arrays;
import org.plastigrid.data.Matrix;

/** The area under the ROC curve: the probability that a positive row scores above a negative one, ties counting half (Mann and Whitney). */
public final class RocAuc {
    private RocAuc() {}

    /** The score that thresholds apply to: the output for {@code label}, minus the other output where there are two. */
    public static double computeScore(Matrix outputs, int row, int label) {
        // Adding 0 turns -0 into 0, which sorting would distinguish.
        return 0.0 + outputs.get(row, label) - (outputs.columns() == 2 ? outputs.get(row, 1 - label) : 0);
    }

    static double compute(ClassOutputs input) {
        ClassCounts counts = input.counts();
        return counts.aggregate(
                label -> computeOneVsRest(input.outputs(), input.labels(), label, counts.getSize(label)));
    }

    /** NaN if there are no positive or no negative rows. */
    private static double computeOneVsRest(Matrix outputs, int[] labels, int label, int positiveCount) {
        if (positiveCount == 0 || positiveCount == labels.length) {
            return Double.NaN;
        }
        double[] positiveScores = new double[positiveCount];
        double[] negativeScores = new double[labels.length - positiveCount];
        int positiveIndex = 0;
        for (int row = 0; row < labels.length; row++) {
            double score = computeScore(outputs, row, label);
            if (labels[row] == label) {
                positiveScores[positiveIndex++] = score;
            } else {
                negativeScores[row - positiveIndex] = score;
            }
        }
        Arrays.sort(positiveScores);
        long halfLosses = 0;
        for (double score : negativeScores) {
            int below = countBelow(positiveScores, score);
            boolean tied = below < positiveCount && positiveScores[below] == score;
            halfLosses += below + (tied ? countBelow(positiveScores, Math.nextUp(score)) : below);
        }
        long halfPairs = 2L * positiveCount * negativeScores.length;
        return (double) (halfPairs - halfLosses) / halfPairs;
    }

    private static int countBelow(double[] sorted, double value) {
        int start = 0;
        for (int length = sorted.length; length > 1; length -= length / 2) {
            start += sorted[start + length / 2 - 1] < value ? length / 2 : 0;
        }
        return sorted[start] < value ? start + 1 : start;
    }
}
