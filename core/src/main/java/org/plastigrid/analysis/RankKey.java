package org.plastigrid.analysis;

import java.util.Comparator;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.statistics.Spread;

/**
 * The sort key of a configuration in one data set's ranking; the best sorts first.
 *
 * @param tier 0 with no diverged run, 1 with any, 2 with no run at all
 * @param loss the mean of the ranking metric, negated if higher is better; NaN sorts last
 */
public record RankKey(int tier, double loss, String configId) implements Comparable<RankKey> {
    private static final Comparator<RankKey> ORDER = Comparator.comparingInt(RankKey::tier)
            .thenComparingDouble(RankKey::loss)
            .thenComparing(RankKey::configId);

    /** {@code score} is the spread of {@code metric}. */
    public static RankKey of(ConfigurationSummary summary, Metric metric, Spread score, String configId) {
        int tier = summary.runCount() == 0 ? 2 : summary.divergedCount() > 0 ? 1 : 0;
        double loss = -metric.orient(score.mean());
        // Adding zero turns -0.0 into 0.0, which would otherwise not tie.
        return new RankKey(tier, loss + 0.0, configId);
    }

    @Override
    public int compareTo(RankKey other) {
        return ORDER.compare(this, other);
    }
}
