package org.plastigrid.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.statistics.MeanConfidenceInterval;
import org.plastigrid.statistics.Spread;

/** Means and variances are worked by hand. Quantiles are from scipy.stats.t.ppf(0.975, df). */
class ConfigurationSummaryTest {
    private static final double T_3 = 3.182446305284263;

    private static ConfigurationSummary summarize(double... scores) {
        return SimulatedAnalysis.summarize(scores);
    }

    private static Spread computeSpread(double... scores) {
        return summarize(scores).spreads().getFirst();
    }

    private static RankKey createRankKey(String id, Metric metric, double... scores) {
        return RankKey.of(summarize(scores), metric, computeSpread(scores), id);
    }

    @Test
    void countsButDoesNotAverageDivergedRuns() {
        ConfigurationSummary summary = summarize(1, Double.NaN, 2, 6);

        assertThat(summary)
                .isEqualTo(new ConfigurationSummary(4, 1, Collections.nCopies(2, new Spread(3, 3, 7, 1, 6))));
    }

    @Test
    void oneRunHasNoVarianceAndNoInterval() {
        assertThat(computeSpread(0.5).variance()).isNaN();
        assertThat(new MeanConfidenceInterval(0).computeHalfWidth(computeSpread(0.5)))
                .isNaN();
    }

    @Test
    void equalScoresHaveExactlyThatMeanAndNoVariance() {
        assertThat(computeSpread(0.1, 0.1, 0.1)).isEqualTo(new Spread(3, 0.1, 0, 0.1, 0.1));
    }

    @Test
    void computesVarianceExactlyUnderLargeOffset() {
        assertThat(computeSpread(1e9 + 1, 1e9 + 2, 1e9 + 3).variance()).isEqualTo(1);
    }

    @Test
    void resamplingWidensTheIntervalByTheTestToTrainRatio() {
        Spread spread = computeSpread(2, 2, 2, 6);

        assertThat(new MeanConfidenceInterval(0).computeHalfWidth(spread)).isCloseTo(T_3, within(1e-9));
        assertThat(new MeanConfidenceInterval(0.75).computeHalfWidth(spread)).isCloseTo(2 * T_3, within(2e-9));
    }

    @Test
    void ranksDivergedConfigurationsLastAndBreaksTiesByConfigId() {
        Stream<RankKey> rankKeys = Stream.of(
                createRankKey("unstarted", Metric.ACCURACY),
                createRankKey("all diverged", Metric.ACCURACY, Double.NaN, Double.NaN),
                createRankKey("lucky", Metric.ACCURACY, 1, Double.NaN),
                createRankKey("poor", Metric.ACCURACY, 0.1, 0.2),
                createRankKey("tie b", Metric.ACCURACY, 0.1, 0.2, 0.3),
                createRankKey("tie a", Metric.ACCURACY, 0.3, 0.2, 0.1));

        assertThat(rankKeys.sorted().map(RankKey::configId))
                .containsExactly("tie a", "tie b", "poor", "lucky", "all diverged", "unstarted");
    }

    @Test
    void ranksLowerErrorFirst() {
        assertThat(createRankKey("b", Metric.RMSE, 1)).isLessThan(createRankKey("a", Metric.RMSE, 2));
    }
}
