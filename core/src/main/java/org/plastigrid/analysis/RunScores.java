package org.plastigrid.analysis;

import java.util.Arrays;

/**
 * The runs of one configuration, by seed and then fold.
 *
 * @param configuration its index in the grid
 * @param scores of the ranking metric, or its pseudo-values if it is pooled; NaN where a run has none or is not stored
 * @param epochs NaN where a run is not stored
 * @param converged whether a run stopped before its limit of epochs
 */
public record RunScores(long configuration, double[] scores, double[] epochs, boolean[] converged) {
    /** With no run stored yet. */
    public static RunScores createEmpty(long configuration, int runCount) {
        double[] unknown = new double[runCount];
        Arrays.fill(unknown, Double.NaN);
        return new RunScores(configuration, unknown, unknown.clone(), new boolean[runCount]);
    }

    boolean hasConvergedRun() {
        for (boolean hasConverged : converged) {
            if (hasConverged) {
                return true;
            }
        }
        return false;
    }
}
