package org.plastigrid.statistics;

import java.util.Arrays;

/** Adjusts p-values to control the family-wise error rate. NaN stays NaN. */
public final class Multiplicity {
    private Multiplicity() {}

    /** Holm's step-down method (1979), for tests that were named in advance. */
    public static double[] holm(double[] p) {
        double[] sorted =
                Arrays.stream(p).filter(value -> !Double.isNaN(value)).sorted().toArray();
        double[] adjusted = new double[sorted.length];
        double largest = 0;
        for (int rank = 0; rank < sorted.length; rank++) {
            largest = Math.max(largest, bonferroni(sorted[rank], sorted.length - rank));
            adjusted[rank] = largest;
        }
        return Arrays.stream(p)
                .map(value -> Double.isNaN(value) ? value : adjusted[Arrays.binarySearch(sorted, value)])
                .toArray();
    }

    /** For a test that was selected among {@code tests} after the results were seen. */
    public static double bonferroni(double p, double tests) {
        return Math.min(1, p * tests);
    }

    public static double countPairs(long count) {
        return count * (count - 1.0) / 2;
    }
}
