package org.plastigrid.spark.report;

import java.util.List;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.data.Dataset;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.replay.ReplayResults;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.statistics.Difference;
import org.plastigrid.study.Experiment;

/**
 * The input of a {@link Section} for one data set. A rank is an index into the ranking, from 0.
 *
 * @param arithmeticVersion that of the stored runs
 */
record SectionContext(
        RankedSummaries summaries,
        DatasetAnalysis analysis,
        ConfigurationLabels labels,
        ReplayResults replays,
        int arithmeticVersion) {
    Ranking getRanking() {
        return summaries.ranking();
    }

    Experiment getExperiment() {
        return getRanking().getExperiment();
    }

    Dataset getDataset() {
        return getExperiment().getDataset();
    }

    /** Returns the key of the ranking metric. */
    String getMetricName() {
        return getRanking().getMetric().getKey();
    }

    /** Returns {@code score}, negated if the ranking metric is minimised. */
    double orient(double score) {
        return getRanking().getMetric().orient(score);
    }

    Configuration getConfiguration(int rank) {
        return getExperiment().grid().get(getRanking().getConfigurationIndex(rank));
    }

    /** Returns a label such as "#1 8, tansig". */
    String formatLabel(int rank) {
        return "#" + (rank + 1) + " " + labels.formatLabel(getConfiguration(rank));
    }

    /** Formats the 95% interval of a row's score, clamped to the metric's range, which loses no coverage. */
    String formatScoreInterval(SummaryRow row) {
        return NumberFormats.formatInterval(
                row.score().mean(), row.halfWidth(), getRanking().getMetric()::clampToRange);
    }

    Chart.ColorScheme getColorScheme() {
        return getRanking().getMetric().getDirection() == Metric.Direction.MINIMIZE
                ? Chart.ColorScheme.LOWER_IS_BETTER
                : Chart.ColorScheme.HIGHER_IS_BETTER;
    }

    /** Returns NaN for the best configuration, and for one that was not tested. */
    double getAdjustedPAgainstBest(int rank) {
        return analysis.getAdjustedPAgainstBest(getRanking().getConfigurationIndex(rank));
    }

    /** Whether the configuration was tested against the best, and does not differ significantly. */
    boolean isTiedWithBest(int rank) {
        return getAdjustedPAgainstBest(rank) >= Difference.ALPHA;
    }

    /** Returns a note for a request that the budget did not cover, or nothing if no budget would. */
    List<ReportElement> explainMissingReplay(ReplayRequest request) {
        if (!replays.isReplayable()) {
            return List.of();
        }
        return List.of(new ReportElement.Note("Drawing " + formatLabel(request.rank())
                + " means training it again, which takes longer than this page allows"
                + " itself. For its pictures, use \"plastigrid report DIR --replay-seconds N\"."));
    }
}
