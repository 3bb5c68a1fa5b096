package org.plastigrid.statistics;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plastigrid.evaluation.Protocol;

/**
 * The 95% t-interval of a mean over runs. Where runs resample one table, the variance of the mean is s² (1/n +
 * n_test/n_train) (Nadeau and Bengio 2003); with a fixed split it is s²/n. For one thread.
 */
public final class MeanConfidenceInterval {

    private final double overlap;
    private final Map<Long, Double> quantiles = new HashMap<>();

    /** {@code overlap} is n_test/n_train, or 0 for the plain interval. */
    public MeanConfidenceInterval(double overlap) {
        this.overlap = overlap;
    }

    public static MeanConfidenceInterval of(Protocol protocol) {
        return new MeanConfidenceInterval(getOverlap(protocol));
    }

    static double getOverlap(Protocol protocol) {
        return protocol.isResampled() ? protocol.getTestToTrainRatio() : 0;
    }

    /** NaN for fewer than two values. */
    public double computeStandardError(Spread spread) {
        return Math.sqrt(spread.variance() * (1.0 / spread.count() + overlap));
    }

    /** NaN for fewer than two values. */
    public double computeHalfWidth(Spread spread) {
        if (spread.count() < 2) {
            return Double.NaN;
        }
        return quantiles.computeIfAbsent(spread.count() - 1, MeanConfidenceInterval::computeQuantile)
                * computeStandardError(spread);
    }

    private static double computeQuantile(long degreesOfFreedom) {
        double exact = TDistribution.of((double) degreesOfFreedom).inverseSurvivalProbability(0.025);
        return StableDigits.round(exact);
    }
}
