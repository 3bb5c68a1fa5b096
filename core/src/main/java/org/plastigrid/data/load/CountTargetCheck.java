package org.plastigrid.data.load;

import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnResolver;
import org.plastigrid.input.InputException;

/** Rejects an integer target that is distributed like a count, unless {@code task} is set. */
final class CountTargetCheck {
    private static final int MIN_LEVELS = 8;
    private static final Pattern CLASS_NAME =
            Pattern.compile("(.* )?(class|digit|category|type|code|species)( (id|label))?");

    /** The classes of collections of digits differ in size by a factor of up to 3. */
    private static final double MIN_PEAK_TO_END_RATIO = 4;

    private CountTargetCheck() {}

    /** @param classes whose levels are all integers */
    static void rejectCountDistribution(Column.Categorical classes, String location) {
        int[] counts = classes.countLevels();
        if (counts.length < MIN_LEVELS
                || CLASS_NAME
                        .matcher(ColumnResolver.tokenizeName(classes.name()))
                        .matches()) {
            return;
        }
        // A zero-inflated count has a second peak at 0.
        boolean startsAtZero = classes.levels().getFirst().equals("0");
        if (isSinglePeaked(counts) || (startsAtZero && isSinglePeaked(Arrays.copyOfRange(counts, 1, counts.length)))) {
            throw new InputException(
                    location,
                    "the target \"%s\" has %d distinct integers from %s to %s, with a single-peaked histogram; set \"task: regression\" if it is a count or a score, or \"task: classification\" if they are classes"
                            .formatted(
                                    classes.name(),
                                    counts.length,
                                    classes.levels().getFirst(),
                                    classes.levels().getLast()));
        }
    }

    /**
     * Whether a unimodal histogram with a clear peak fits the counts within sampling noise, and a flat one does not.
     */
    private static boolean isSinglePeaked(int[] counts) {
        double[] fit = IntStream.rangeClosed(0, counts.length)
                .mapToObj(split -> fitUnimodal(counts, split))
                .min(Comparator.comparingDouble(candidate -> computeChiSquare(counts, candidate)))
                .orElseThrow();
        double[] flat = new double[counts.length];
        Arrays.fill(flat, Arrays.stream(counts).average().orElseThrow());
        double lowerEnd = Math.min(fit[0], fit[fit.length - 1]);
        // The statistic has a mean of under one for each level, so twice that is well beyond noise.
        double maxChiSquare = 2.0 * counts.length;
        // A small table cannot rule out a flat histogram, but a class of one row at the end of the scale is a tail.
        return computeChiSquare(counts, fit) <= maxChiSquare
                && Arrays.stream(fit).max().orElseThrow() >= MIN_PEAK_TO_END_RATIO * lowerEnd
                && (computeChiSquare(counts, flat) > maxChiSquare || lowerEnd == 1);
    }

    /** The least-squares fit that rises before index {@code split} and falls from it on. */
    private static double[] fitUnimodal(int[] counts, int split) {
        double[] fit = Arrays.copyOf(fitIncreasing(Arrays.copyOf(counts, split)), counts.length);
        double[] reversedTail = fitIncreasing(IntStream.range(0, counts.length - split)
                .map(i -> counts[counts.length - 1 - i])
                .toArray());
        for (int i = 0; i < reversedTail.length; i++) {
            fit[counts.length - 1 - i] = reversedTail[i];
        }
        return fit;
    }

    /** Isotonic regression by pooling adjacent violators. */
    private static double[] fitIncreasing(int[] counts) {
        double[] fit = new double[counts.length];
        for (int end = 0; end < counts.length; end++) {
            int start = end;
            double sum = counts[end];
            while (start > 0 && fit[start - 1] > sum / (end - start + 1)) {
                start--;
                sum += fit[start];
            }
            Arrays.fill(fit, start, end + 1, sum / (end - start + 1));
        }
        return fit;
    }

    private static double computeChiSquare(int[] counts, double[] expected) {
        return IntStream.range(0, counts.length)
                .mapToDouble(i -> (counts[i] - expected[i]) * (counts[i] - expected[i]) / expected[i])
                .sum();
    }
}
