package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Quantile;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.statistics.Difference;

/** The variation of the ranking metric between the runs of a configuration. */
final class VarianceSection implements Section {
    private static final int MAX_POINT_COUNT = 800;

    @Override
    public String getTitle() {
        return "Spread";
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        Ranking ranking = context.getRanking();
        List<ReportElement> elements = new ArrayList<>();
        if (ranking.getValidCount() > 0 && !Double.isNaN(ranking.getVariance(ranking.getConfigurationIndex(0)))) {
            if (ranking.getValidCount() > 1) {
                elements.add(createScatterPlot(context));
            }
            elements.add(createBoxPlot(context));
        }
        return elements;
    }

    private static ReportElement createScatterPlot(SectionContext context) {
        int validCount = context.getRanking().getValidCount();
        List<Chart.Series> series = List.of(
                createSeries(context, "not distinguishable", context::isTiedWithBest),
                createSeries(context, "worse", rank -> context.getAdjustedPAgainstBest(rank) < Difference.ALPHA),
                createSeries(context, "the best", rank -> rank == 0));
        return new ReportElement.Figure(
                "Mean against variance",
                "A dot for each configuration; lower is steadier."
                        + (validCount > MAX_POINT_COUNT
                                ? " " + MAX_POINT_COUNT + " of " + NumberFormats.formatInteger(validCount)
                                        + " are drawn, evenly by rank."
                                : ""),
                new Chart.XyPlot("mean " + context.getMetricName(), "variance over runs", series, true));
    }

    private static Chart.Series createSeries(SectionContext context, String name, IntPredicate rankFilter) {
        Ranking ranking = context.getRanking();
        int[] ranks = Downsampling.selectIndexes(ranking.getValidCount(), MAX_POINT_COUNT)
                .filter(rankFilter)
                .toArray();
        return new Chart.Series(
                name,
                Chart.Style.DOTS,
                Arrays.stream(ranks)
                        .map(ranking::getConfigurationIndex)
                        .mapToDouble(ranking::getMean)
                        .toArray(),
                Arrays.stream(ranks)
                        .map(ranking::getConfigurationIndex)
                        .mapToDouble(ranking::getVariance)
                        .toArray(),
                Arrays.stream(ranks).mapToObj(context::formatLabel).toList());
    }

    private static ReportElement createBoxPlot(SectionContext context) {
        int boxCount = Math.min(DatasetAnalysis.TOP_COUNT, context.getRanking().getValidCount());
        Quantile quartiles = Quantile.withDefaults().with(Quantile.EstimationMethod.HF7);
        List<double[]> boxes = IntStream.range(0, boxCount)
                .mapToObj(rank -> Arrays.stream(context.analysis()
                                .getObservedScores(context.getRanking().getConfigurationIndex(rank)))
                        .filter(Double::isFinite)
                        .toArray())
                .map(scores -> quartiles.evaluate(scores, 0, 0.25, 0.5, 0.75, 1))
                .toList();
        return new ReportElement.Figure(
                "The leaders over seeds",
                "Boxes span the middle half of the runs, and whiskers the worst to the best.",
                new Chart.BoxPlot(
                        context.getMetricName(),
                        IntStream.range(0, boxCount)
                                .mapToObj(context::formatLabel)
                                .toList(),
                        boxes));
    }
}
