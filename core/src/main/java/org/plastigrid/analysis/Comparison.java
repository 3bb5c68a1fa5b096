package org.plastigrid.analysis;

import org.jspecify.annotations.Nullable;
import org.plastigrid.input.Keyed;
import org.plastigrid.statistics.Difference;

/**
 * A row of {@code comparisons/}: a configuration minus another.
 *
 * @param configuration with {@code against}, an index in the grid; -1 in a pooled comparison
 * @param variant null in a comparison with the best
 * @param ofEpochs whether it compares the epochs to converge, rather than the ranking metric
 * @param configurationCount how many the first side holds
 * @param adjustedP the p-value, adjusted within the data set, the kind and the measure
 * @param detectable of a pooled score, the minimum true difference that the test would detect with 80% power; otherwise NaN
 */
public record Comparison(
        Kind kind,
        long configuration,
        long against,
        @Nullable MetaplasticityVariant variant,
        boolean ofEpochs,
        int configurationCount,
        Difference difference,
        double adjustedP,
        double detectable) {

    /** What the configuration is compared with. */
    public enum Kind implements Keyed {
        BEST("best"),
        CONTROL("control"),
        POOLED("pooled");

        private final String key;

        Kind(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    public boolean isSignificant() {
        return adjustedP < Difference.ALPHA;
    }
}
