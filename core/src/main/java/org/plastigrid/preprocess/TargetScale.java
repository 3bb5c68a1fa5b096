package org.plastigrid.preprocess;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Maps a regression's target to (target - low) / range, and a model's outputs back. Class indices pass unchanged.
 *
 * @param maxLog if not null, the logarithm of the target is mapped, and this is the largest one that is predicted
 */
public record TargetScale(
        double low, double range, @Nullable Double maxLog) {
    public static final TargetScale IDENTITY = new TargetScale(0, 1);

    public TargetScale(double low, double range) {
        this(low, range, null);
    }

    static TargetScale fit(double[] targets, TargetScaling scaling) {
        if (scaling == TargetScaling.MINMAX || ArrayStatistics.isConstant(targets)) {
            double low = ArrayStatistics.findMin(targets);
            return new TargetScale(low, ArrayStatistics.findMax(targets) - low);
        }
        boolean logarithmic = scaling == TargetScaling.LOG;
        double[] values =
                logarithmic ? Arrays.stream(targets).map(StrictMath::log).toArray() : targets;
        double mean = ArrayStatistics.computeMean(values);
        double deviation = ArrayStatistics.computeStandardDeviation(values, mean);
        // The exponential of an extrapolated output would otherwise overflow.
        return new TargetScale(mean, deviation, logarithmic ? ArrayStatistics.findMax(values) + deviation : null);
    }

    public float scaleTarget(double target) {
        return range == 0 ? 0 : (float) (((maxLog == null ? target : StrictMath.log(target)) - low) / range);
    }

    public double unscaleOutput(float output) {
        double value = low + output * range;
        return maxLog == null ? value : StrictMath.exp(Math.min(value, maxLog));
    }
}
