package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.analysis.Baseline;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.analysis.SelectionBiasEstimator;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.preprocess.PreprocessingParameters;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.study.DataSource;

/** The best configuration, its selection bias, and the tests of the others against it. */
final class LeaderboardSection implements Section {

    @Override
    public String getTitle() {
        return "Leaderboard";
    }

    @Override
    public List<Finding> createFindings(SectionContext context) {
        Ranking ranking = context.getRanking();
        List<Finding> findings = new ArrayList<>();
        long plannedRunCount = context.getExperiment().getRunCount();
        if (ranking.getStoredRunCount() < plannedRunCount) {
            findings.add(Finding.ofWarning(
                    "The study is unfinished: " + NumberFormats.formatInteger(ranking.getStoredRunCount()) + " of "
                            + NumberFormats.formatCount(plannedRunCount, "run") + " are stored.",
                    "Configurations with few runs can lead by luck, and everything below may change."));
        }
        if (ranking.getValidCount() > 0) {
            describeUnscoredRuns(context).ifPresent(findings::add);
            findings.add(describeBest(context));
            if (ranking.getValidCount() > 1) {
                findings.add(describeTies(context));
            }
            describeShuffledControl(context).forEach(findings::add);
        } else if (ranking.size() > 0 && ranking.getDivergedRunCount() == 0) {
            findings.add(Finding.ofWarning(
                    "No run has a value for " + context.getMetricName() + ", so there is no best configuration.",
                    "Choose another evaluation.metric; no run is trained again."));
        }
        return findings;
    }

    private static Optional<Finding> describeUnscoredRuns(SectionContext context) {
        // A pooled metric has a value for each seed, and needs none for a single run.
        if (context.getExperiment().protocol().getRankingPooling().isPresent()) {
            return Optional.empty();
        }
        long unscoredRunCount = context.summaries().top().stream()
                .mapToLong(row -> row.summary().runCount()
                        - row.summary().divergedCount()
                        - row.score().count())
                .sum();
        return unscoredRunCount == 0
                ? Optional.empty()
                : Optional.of(Finding.ofWarning(
                        "The leaderboard's means and tests omit " + NumberFormats.formatCount(unscoredRunCount, "run")
                                + " without a value for " + context.getMetricName() + ".",
                        "The metric is undefined on their test rows, or was added after they were stored. In the"
                                + " second case, run the study into a new directory."));
    }

    private static Finding describeBest(SectionContext context) {
        SummaryRow best = context.summaries().top().getFirst();
        double mean = best.score().mean();
        String score = context.getMetricName() + " " + NumberFormats.formatScore(mean)
                + (Double.isNaN(best.halfWidth())
                        ? " in one run"
                        : " (95% interval " + context.formatScoreInterval(best) + ")");
        StringBuilder detail = new StringBuilder();
        Baseline.of(context.getExperiment()).ifPresent(baseline -> {
            double advantage = context.orient(mean) - context.orient(baseline);
            detail.append(
                            context.getDataset().getClasses().isEmpty()
                                    ? "Always predicting the mean"
                                    : "Always predicting the commonest class")
                    .append(" gives ")
                    .append(NumberFormats.formatScore(baseline))
                    .append(
                            advantage <= 0 || advantage < best.halfWidth()
                                    ? ", which it does not clearly beat. "
                                    : ". ");
        });
        double externalMean = context.summaries()
                .getMean(best, MetricColumn.getExternalName(context.getRanking().getMetric()));
        if (!Double.isNaN(externalMean)) {
            detail.append("On the external set, which had no say in the ranking, it scores ")
                    .append(NumberFormats.formatScore(externalMean))
                    .append(". ");
        }
        return Finding.of(
                context.getExperiment().grid().size() == 1
                        ? "The only configuration scores " + score + "."
                        : "The best is " + context.labels().describe(best.configuration()) + ", with " + score + ".",
                detail + describeSelectionBias(context, mean));
    }

    private static String describeSelectionBias(SectionContext context, double mean) {
        List<Predictions> predictions = context.replays().testPredictions();
        OptionalDouble estimate = predictions.size() < 2
                ? OptionalDouble.empty()
                : SelectionBiasEstimator.estimate(context.getExperiment().protocol(), predictions);
        if (estimate.isEmpty()) {
            return context.getRanking().getValidCount() > 1
                    ? "The best of several scores is optimistic; by how much was not estimated."
                    : "";
        }
        double bias = estimate.getAsDouble();
        return "Picking it from the " + predictions.size() + " leaders flatters it by about "
                + NumberFormats.formatDifference(bias)
                + ", so "
                + NumberFormats.formatScore(mean - context.orient(bias)) + " is a fairer figure."
                + (context.getRanking().getValidCount() > predictions.size()
                        ? " Picking the leaders themselves may add to that."
                        : "");
    }

    private static Finding describeTies(SectionContext context) {
        Ranking ranking = context.getRanking();
        long testedCount = IntStream.range(1, ranking.getValidCount())
                .filter(rank -> !Double.isNaN(context.getAdjustedPAgainstBest(rank)))
                .count();
        if (testedCount == 0) {
            return Finding.ofWarning(
                    "With one run each, no difference between configurations can be tested.",
                    "Add seeds, and run the study again.");
        }
        long tieCount = IntStream.range(1, ranking.getValidCount())
                .filter(context::isTiedWithBest)
                .count();
        String subject = testedCount == 1
                ? "The other configuration"
                : (tieCount == 0 || tieCount == testedCount
                                ? "All "
                                : NumberFormats.formatInteger(tieCount) + " of the ")
                        + NumberFormats.formatInteger(testedCount) + " others";
        String verb = testedCount == 1 || tieCount == 1 ? " is" : " are";
        return Finding.of(
                subject + verb + (tieCount == 0 ? " significantly worse." : " not distinguishable from it."),
                (tieCount == 0
                                ? ""
                                : "That does not mean equal: the test cannot rule out luck even for a mean of "
                                        + NumberFormats.formatScore(findLastTiedMean(context)) + ". ")
                        + describeTestScope(context));
    }

    private static double findLastTiedMean(SectionContext context) {
        int rank = IntStream.range(1, context.getRanking().getValidCount())
                .filter(context::isTiedWithBest)
                .max()
                .orElse(0);
        return context.getRanking().getMean(context.getRanking().getConfigurationIndex(rank));
    }

    private static String describeTestScope(SectionContext context) {
        if (context.getExperiment().dataSource() instanceof DataSource.Generated) {
            return "Tests are paired by seed, each of which draws its own worlds, and corrected for picking the best.";
        }
        return context.getExperiment().protocol().isResampled()
                ? "Tests are paired, and corrected for resampling one table and for picking the best."
                : "Every run is tested on the same rows, so the tests speak of those rows alone, not of new data.";
    }

    private static Stream<Finding> describeShuffledControl(SectionContext context) {
        Ranking ranking = context.getRanking();
        if (!context.labels().parameters().contains(PreprocessingParameters.SHUFFLE_TARGET)) {
            return Stream.empty();
        }
        return IntStream.range(0, ranking.getValidCount())
                .filter(rank -> context.getConfiguration(rank)
                        .find(PreprocessingParameters.SHUFFLE_TARGET)
                        .orElse(false))
                .limit(1)
                .mapToObj(rank -> rank == 0 || context.isTiedWithBest(rank)
                        ? Finding.ofWarning(
                                "A configuration trained on shuffled targets is among the best, so these scores may be chance.",
                                "")
                        : Finding.of(
                                "With shuffled targets, the best " + context.getMetricName() + " is "
                                        + NumberFormats.formatScore(
                                                ranking.getMean(ranking.getConfigurationIndex(rank)))
                                        + ".",
                                "That is what chance alone gives."));
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        return context.summaries().top().isEmpty() ? List.of() : List.of(LeaderboardTable.createTable(context));
    }
}
