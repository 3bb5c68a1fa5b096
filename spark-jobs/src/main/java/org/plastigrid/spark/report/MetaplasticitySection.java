package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.descriptive.NaNPolicy;
import org.plastigrid.analysis.Comparison;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.analysis.MetaplasticityVariant;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.Spread;

/** Compares metaplastic configurations with their controls, which differ only in having no metaplasticity. */
final class MetaplasticitySection implements Section {
    private static final int MAX_ROW_COUNT = 300;
    private static final int MAX_INTERVAL_COUNT = 8;
    private static final int MAX_LEVEL_COUNT = 40;

    /** A row of the heat map over A and B. {@code a} is 0 unless {@code meta_a} is a number. */
    private record Row(MetaplasticityVariant variant, double a) {
        String formatLabel() {
            return a == 0 ? MetaplasticityFindings.getName(variant) : "gaussian, A " + Configuration.formatValue(a);
        }
    }

    @Override
    public String getTitle() {
        return "Metaplasticity";
    }

    @Override
    public List<Finding> createFindings(SectionContext context) {
        return MetaplasticityFindings.of(context);
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        List<Comparison> comparisons = context.analysis().getControlComparisons(Kind.CONTROL, false).stream()
                .sorted(Comparator.comparingDouble(
                        comparison -> -context.orient(comparison.difference().mean())))
                .toList();
        if (comparisons.isEmpty()) {
            return List.of();
        }
        List<ReportElement> elements =
                new ArrayList<>(List.of(createHeatmap(context, comparisons), createIntervalPlot(context, comparisons)));
        List<Comparison> pooled = new ArrayList<>(context.analysis().getControlComparisons(Kind.POOLED, false));
        pooled.addAll(context.analysis().getControlComparisons(Kind.POOLED, true));
        if (!pooled.isEmpty()) {
            elements.add(createPooledTable(context, pooled));
        }
        elements.add(createControlTable(context, comparisons));
        return List.copyOf(elements);
    }

    private static ReportElement createHeatmap(SectionContext context, List<Comparison> comparisons) {
        Map<Row, Map<Double, Spread.Builder>> means =
                new TreeMap<>(Comparator.comparing(Row::variant).thenComparingDouble(Row::a));
        for (Comparison comparison : comparisons) {
            Configuration configuration = context.getExperiment().grid().get(comparison.configuration());
            Row row = new Row(
                    MetaplasticityVariant.of(configuration).orElseThrow(),
                    configuration.find(Metaplasticity.A).orElse(0.0));
            means.computeIfAbsent(row, _ -> new TreeMap<>())
                    .computeIfAbsent(configuration.find(Metaplasticity.B).orElse(-1.0), _ -> new Spread.Builder())
                    .add(comparison.difference().mean());
        }
        List<Double> allBValues = means.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        List<Double> bValues = Downsampling.selectItems(allBValues, MAX_LEVEL_COUNT);
        List<Row> rows = Downsampling.selectItems(List.copyOf(means.keySet()), MAX_LEVEL_COUNT);
        List<Chart.Cell> cells = new ArrayList<>();
        means.forEach((row, byB) -> byB.forEach((b, spread) -> {
            if (rows.contains(row) && bValues.contains(b)) {
                double mean = spread.build().mean();
                cells.add(new Chart.Cell(
                        bValues.indexOf(b), rows.indexOf(row), mean, NumberFormats.formatSignedDifference(mean)));
            }
        }));
        return new ReportElement.Figure(
                "Against the controls, over A and B",
                "Mean change in " + context.getMetricName()
                        + ". Blue is better than the control, and orange worse; colour is no test."
                        + (bValues.size() < allBValues.size() || rows.size() < means.size()
                                ? " Some values of A and B are not drawn."
                                : ""),
                new Chart.Heatmap(
                        "meta_b",
                        bValues.stream()
                                .map(b -> b < 0 ? "no B" : Configuration.formatValue(b))
                                .toList(),
                        "",
                        rows.stream().map(Row::formatLabel).toList(),
                        cells,
                        new Chart.ColorScale(context.getColorScheme(), 0, computeMedianHalfWidth(comparisons))));
    }

    /** Estimates the noise level, below which the heat map's colours do not saturate. */
    private static double computeMedianHalfWidth(List<Comparison> comparisons) {
        return Median.withDefaults()
                .with(NaNPolicy.EXCLUDE)
                .evaluate(comparisons.stream()
                        .mapToDouble(comparison -> comparison.difference().halfWidth())
                        .toArray());
    }

    private static ReportElement createIntervalPlot(SectionContext context, List<Comparison> comparisons) {
        List<Chart.Interval> intervals = new ArrayList<>();
        for (Comparison pooled : context.analysis().getControlComparisons(Kind.POOLED, false)) {
            intervals.add(createInterval("pooled: " + MetaplasticityFindings.getName(pooled), pooled));
        }
        for (Comparison comparison : Downsampling.selectItems(comparisons, MAX_INTERVAL_COUNT)) {
            intervals.add(createInterval(
                    context.labels().formatLabel(context.getExperiment().grid().get(comparison.configuration())),
                    comparison));
        }
        return new ReportElement.Figure(
                "Differences from the controls",
                "With 95% intervals; a filled dot is significant after adjustment."
                        + (comparisons.size() > MAX_INTERVAL_COUNT
                                ? " The single ones are drawn evenly from the largest gain to the largest loss."
                                : ""),
                new Chart.IntervalPlot("change in " + context.getMetricName(), intervals, 0, 0));
    }

    private static Chart.Interval createInterval(String label, Comparison comparison) {
        Difference difference = comparison.difference();
        return new Chart.Interval(label, difference.mean(), difference.halfWidth(), comparison.isSignificant());
    }

    private static ReportElement createPooledTable(SectionContext context, List<Comparison> pooled) {
        List<ReportColumn> columns = new ArrayList<>();
        columns.add(ReportColumn.of("metaplasticity", ReportColumn.Type.TEXT, pooled, MetaplasticityFindings::getName));
        columns.add(ReportColumn.of(
                "measure", ReportColumn.Type.TEXT, pooled, row -> row.ofEpochs() ? "epochs" : context.getMetricName()));
        columns.add(ReportColumn.of(
                "configurations", ReportColumn.Type.NUMBER, pooled, row -> Integer.toString(row.configurationCount())));
        columns.addAll(createTestColumns(pooled));
        columns.add(ReportColumn.of(
                "detectable",
                ReportColumn.Type.NUMBER,
                pooled,
                row -> NumberFormats.formatDifference(row.detectable())));
        return new ReportTable(
                "Pooled over configurations",
                "Metaplastic minus plain, run by run. A true difference of the detectable size would be found four times in five.",
                "",
                columns,
                ReportTable.Highlight.of("significant", pooled, Comparison::isSignificant));
    }

    private static ReportElement createControlTable(SectionContext context, List<Comparison> comparisons) {
        List<Comparison> rows = comparisons.stream().limit(MAX_ROW_COUNT).toList();
        List<Configuration> configurations = rows.stream()
                .map(row -> context.getExperiment().grid().get(row.configuration()))
                .toList();
        List<ReportColumn> columns = new ArrayList<>(context.labels().createColumns(configurations));
        columns.addAll(createTestColumns(rows));
        return new ReportTable(
                "Each configuration against its own control",
                "Change in " + context.getMetricName() + ", the largest gain first, with Holm's adjustment.",
                rows.size() < comparisons.size()
                        ? "These are " + rows.size() + " of " + NumberFormats.formatInteger(comparisons.size())
                                + "; comparisons/ has them all."
                        : "",
                columns,
                ReportTable.Highlight.of("significant", rows, Comparison::isSignificant));
    }

    private static List<ReportColumn> createTestColumns(List<Comparison> rows) {
        return List.of(
                ReportColumn.of("difference", ReportColumn.Type.NUMBER, rows, MetaplasticitySection::formatDifference),
                ReportColumn.of(
                        "95% interval",
                        ReportColumn.Type.INTERVAL,
                        rows,
                        row -> NumberFormats.formatInterval(
                                row.difference().mean(), row.difference().halfWidth())),
                ReportColumn.of(
                        "p adjusted",
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatPValue(row.adjustedP())));
    }

    private static String formatDifference(Comparison comparison) {
        double mean = comparison.difference().mean();
        return comparison.ofEpochs()
                ? NumberFormats.formatEpochChange(mean)
                : NumberFormats.formatSignedDifference(mean);
    }
}
