package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.analysis.CrossDatasetRanking;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.FriedmanTest;

/** The tab that ranks the configurations, and the levels of each axis, over all data sets. */
final class CrossDatasetTab {
    private static final String NAME = "Across data sets";
    private static final int MAX_ROW_COUNT = 300;
    private static final int MIN_RELIABLE_DATASET_COUNT = 5;

    private CrossDatasetTab() {}

    static ReportTab createTab(List<CrossDatasetRanking> rankings, List<SectionContext> contexts) {
        SectionContext firstContext = contexts.getFirst();
        List<Finding> findings = new ArrayList<>();
        List<ReportElement> elements = new ArrayList<>();
        for (CrossDatasetRanking ranking : rankings) {
            FriedmanTest friedman = ranking.friedman();
            List<Integer> order = IntStream.range(0, friedman.meanRanks().length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(candidate -> friedman.meanRanks()[candidate]))
                    .limit(MAX_ROW_COUNT)
                    .toList();
            boolean isAxis = ranking.configurations().length == 0;
            boolean isSignificant = ranking.adjustedP() < Difference.ALPHA;
            if (!isAxis || isSignificant) {
                findings.add(Finding.of(
                        (isAxis ? "For " + ranking.term() + ", the" : "The") + " best mean rank ("
                                + NumberFormats.formatMeanRank(friedman.meanRanks()[order.getFirst()]) + " of "
                                + NumberFormats.formatInteger(friedman.meanRanks().length) + ") is that of "
                                + describeCandidate(ranking, order.getFirst(), firstContext)
                                + (isSignificant ? "." : ", but the order is not distinguishable from chance."),
                        "Friedman's test over " + NumberFormats.formatCount(friedman.datasetCount(), "data set")
                                + " gives an adjusted p of " + NumberFormats.formatPValue(ranking.adjustedP()) + "."
                                + (friedman.datasetCount() < MIN_RELIABLE_DATASET_COUNT
                                        ? " With so few, the test is rough."
                                        : "")));
            }
            elements.add(isAxis ? createChart(ranking, order) : createTable(ranking, order, firstContext));
        }
        if (rankings.stream().allMatch(ranking -> ranking.configurations().length == 0)) {
            findings.addFirst(Finding.ofWarning(
                    "The data sets share fewer than two finished configurations, so those are not ranked across them.",
                    "A classification and a regression never share one, since different keys apply."));
        }
        return new ReportTab(
                NAME,
                NumberFormats.formatCount(contexts.size(), "data set"),
                new ReportTab.Summary("", List.of()),
                findings,
                elements.isEmpty() ? List.of() : List.of(new ReportTab.RenderedSection("Mean ranks", elements)));
    }

    private static String describeCandidate(CrossDatasetRanking ranking, int candidate, SectionContext firstContext) {
        return ranking.configurations().length == 0
                ? ranking.level().apply(candidate)
                : firstContext
                        .labels()
                        .describe(firstContext.getExperiment().grid().get(ranking.configurations()[candidate]));
    }

    private static ReportElement createChart(CrossDatasetRanking ranking, List<Integer> order) {
        double criticalDifference = ranking.computeCriticalDifference();
        List<Chart.Interval> intervals = order.stream()
                .map(level -> new Chart.Interval(
                        ranking.level().apply(level),
                        ranking.friedman().meanRanks()[level],
                        criticalDifference / 2,
                        true))
                .toList();
        return new ReportElement.Figure(
                "By " + ranking.term(),
                "Levels whose bars do not overlap differ by Nemenyi's critical difference, "
                        + NumberFormats.formatMeanRank(criticalDifference) + ". Friedman's adjusted p is "
                        + NumberFormats.formatPValue(ranking.adjustedP()) + ".",
                new Chart.IntervalPlot("mean rank (1 is best)", intervals, Double.NaN, 0));
    }

    private static ReportElement createTable(
            CrossDatasetRanking ranking, List<Integer> order, SectionContext firstContext) {
        List<Configuration> configurations = order.stream()
                .map(candidate -> firstContext.getExperiment().grid().get(ranking.configurations()[candidate]))
                .toList();
        List<ReportColumn> columns = new ArrayList<>();
        columns.add(ReportColumn.of(
                "mean rank",
                ReportColumn.Type.NUMBER,
                order,
                candidate -> NumberFormats.formatMeanRank(ranking.friedman().meanRanks()[candidate])));
        columns.addAll(firstContext.labels().createColumns(configurations));
        columns.add(ReportColumn.of(
                "params_id",
                ReportColumn.Type.ID,
                order,
                candidate -> ranking.level().apply(candidate)));
        return new ReportTable(
                "Configurations by mean rank",
                "Of those that every data set has. One with a diverged run ties for last."
                        + (order.size() < ranking.configurations().length ? " ranks/ has them all." : ""),
                "",
                columns,
                ReportTable.Highlight.NONE);
    }
}
