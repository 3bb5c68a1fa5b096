package org.plastigrid.statistics;

import org.apache.commons.statistics.descriptive.Sum;
import org.apache.commons.statistics.descriptive.Variance;

/**
 * One measure over the runs that have it. What is undefined is NaN.
 *
 * @param variance with the divisor n - 1
 */
public record Spread(long count, double mean, double variance, double min, double max) {
    /** Takes values one at a time, in constant memory. The last bits depend on their order. */
    public static final class Builder {
        // An extended-precision sum lets configurations with the same scores in another order tie.
        private final Sum sum = Sum.create();
        private final Variance variance = Variance.create();
        private long count;
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;

        /** Skips NaN. */
        public Builder add(double value) {
            if (!Double.isNaN(value)) {
                count++;
                sum.accept(value);
                variance.accept(value);
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            return this;
        }

        public Spread build() {
            if (count == 0) {
                return new Spread(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
            }
            double mean = Math.max(min, Math.min(max, sum.getAsDouble() / count));
            return new Spread(count, mean, count == 1 ? Double.NaN : variance.getAsDouble(), min, max);
        }
    }
}
