package org.plastigrid.preprocess;

import java.util.Arrays;

/**
 * The bounds beyond which a value is extreme: Tukey's fences, on the central 90% of a column and far enough out that
 * typical skewed measurements stay inside.
 */
record TukeyFences(double low, double high) {
    static final TukeyFences UNBOUNDED = new TukeyFences(-Double.MAX_VALUE, Double.MAX_VALUE);

    /** The distance from the central range to each fence, in widths of that range. */
    private static final double DISTANCE = 20;

    private static final int TAIL_DIVISOR = 20;
    private static final int MAX_SAMPLE_SIZE = 4096;

    /** Ignores NaN. */
    static TukeyFences of(double[] values) {
        // A sample fixes the central range closely enough, and keeps the cost linear in the row count.
        double[] sorted = sampleSorted(values, Double.NaN);
        if (sorted.length < 3) {
            return UNBOUNDED;
        }
        double low = sorted[getTailSize(sorted)];
        double high = sorted[sorted.length - 1 - getTailSize(sorted)];
        if (low == high) {
            // Nearly all cells equal the mode, so the other cells give the width.
            double mode = low;
            sorted = sampleSorted(values, mode);
            if (sorted.length < 2) {
                return UNBOUNDED;
            }
            low = Math.min(mode, sorted[getTailSize(sorted)]);
            high = Math.max(mode, sorted[sorted.length - 1 - getTailSize(sorted)]);
        }
        return low == high ? UNBOUNDED : new TukeyFences(low - DISTANCE * (high - low), high + DISTANCE * (high - low));
    }

    boolean excludes(double value) {
        return value < low || value > high;
    }

    boolean excludesAny(double[] values) {
        for (double value : values) {
            if (excludes(value)) {
                return true;
            }
        }
        return false;
    }

    private static int getTailSize(double[] sorted) {
        return Math.max(1, sorted.length / TAIL_DIVISOR);
    }

    /** Evenly spaced elements among those that are neither NaN nor {@code skipped}. */
    private static double[] sampleSorted(double[] values, double skipped) {
        int count = 0;
        for (double value : values) {
            count += value == skipped || Double.isNaN(value) ? 0 : 1;
        }
        double[] sample = new double[Math.min(count, MAX_SAMPLE_SIZE)];
        int size = 0;
        long position = 0;
        for (double value : values) {
            if (value != skipped && !Double.isNaN(value) && position++ * sample.length >= (long) size * count) {
                sample[size++] = value;
                if (size == sample.length) {
                    break;
                }
            }
        }
        Arrays.sort(sample);
        return sample;
    }
}
