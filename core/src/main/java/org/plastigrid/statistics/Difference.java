package org.plastigrid.statistics;

import org.plastigrid.input.Keyed;

/**
 * The result of a paired test. What is undefined is NaN.
 *
 * @param pairs the runs, by seed and fold, that both sides have
 * @param halfWidth of the mean's 95% interval, not adjusted for other comparisons
 * @param p two-sided
 * @param higher whether the test found the first side higher; by rank, that need not be the sign of the mean
 */
public record Difference(
        Test test, int pairs, double mean, double standardError, double halfWidth, double p, boolean higher) {
    /** The level at which a difference is declared. */
    public static final double ALPHA = 0.05;

    /** The test that gave the p-value. */
    public enum Test implements Keyed {
        CORRECTED_T("corrected_t"),
        PAIRED_T("paired_t"),
        CORRECTED_RANK_T("corrected_rank_t"),
        PAIRED_RANK_T("paired_rank_t"),
        /** Every pair differs by the same amount, so there is no variance for a t-test. */
        SIGN("sign"),
        /** There are fewer than two pairs. */
        NONE("none");

        private final String key;

        Test(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }
}
