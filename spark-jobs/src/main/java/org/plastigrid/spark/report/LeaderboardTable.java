package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.SummaryRow;

/** The configurations in rank order: in full for the page and the exports, and abridged for the terminal. */
final class LeaderboardTable {
    private static final int MAX_SUMMARY_ROW_COUNT = 10;
    private static final List<Metric> SECONDARY_METRICS = List.of(Metric.AUC, Metric.R2, Metric.TOPOGRAPHIC_ERROR);

    private LeaderboardTable() {}

    /** Requires a configuration with a stored run. */
    static ReportTable createTable(SectionContext context) {
        List<SummaryRow> rows = context.summaries().top();
        List<Integer> ranks = IntStream.range(0, rows.size()).boxed().toList();
        // table.js sorts by parsing the cells, so counts have no thousands separator.
        List<ReportColumn> columns = createColumns(
                context,
                rows,
                createDetailColumns(context, ranks),
                context.getRanking().getDivergedRunCount() > 0,
                Long::toString);
        boolean hasTests = context.getRanking().getValidCount() > 1;
        return new ReportTable(
                "Configurations by mean " + context.getMetricName(),
                "Means over the runs."
                        + (hasTests ? " The p-values are adjusted for every pair of configurations." : ""),
                rows.size() < context.getRanking().size()
                        ? "These are the first " + NumberFormats.formatInteger(rows.size()) + " of "
                                + NumberFormats.formatInteger(
                                        context.getRanking().size()) + "; summary/ has them all."
                        : "",
                columns,
                hasTests
                        ? ReportTable.Highlight.of(
                                "the best, or not distinguishable from it",
                                ranks,
                                rank -> rank == 0 || context.isTiedWithBest(rank))
                        : ReportTable.Highlight.NONE);
    }

    static ReportTab.Summary createSummary(SectionContext context) {
        List<SummaryRow> rows =
                context.summaries().top().stream().limit(MAX_SUMMARY_ROW_COUNT).toList();
        if (rows.isEmpty()) {
            return new ReportTab.Summary("no runs are stored yet", List.of());
        }
        boolean hasDiverged = rows.stream().anyMatch(row -> row.summary().divergedCount() > 0);
        return new ReportTab.Summary(
                "the best " + rows.size() + " of "
                        + NumberFormats.formatCount(
                                context.getExperiment().grid().size(), "configuration")
                        + " by mean " + context.getMetricName(),
                createColumns(context, rows, List.of(), hasDiverged, NumberFormats::formatInteger));
    }

    private static List<ReportColumn> createColumns(
            SectionContext context,
            List<SummaryRow> rows,
            List<ReportColumn> detailColumns,
            boolean includesDiverged,
            LongFunction<String> countFormat) {
        List<ReportColumn> columns = new ArrayList<>();
        columns.add(ReportColumn.of("rank", ReportColumn.Type.NUMBER, rows, row -> String.valueOf(row.rank())));
        columns.addAll(context.labels()
                .createColumns(rows.stream().map(SummaryRow::configuration).toList()));
        columns.add(ReportColumn.of(
                context.getMetricName(),
                ReportColumn.Type.NUMBER,
                rows,
                row -> NumberFormats.formatScore(row.score().mean())));
        columns.add(ReportColumn.of(
                "sd",
                ReportColumn.Type.NUMBER,
                rows,
                row -> NumberFormats.formatScore(Math.sqrt(row.score().variance()))));
        columns.add(ReportColumn.of("95% interval", ReportColumn.Type.INTERVAL, rows, context::formatScoreInterval));
        columns.addAll(detailColumns);
        columns.add(ReportColumn.of(
                "runs",
                ReportColumn.Type.NUMBER,
                rows,
                row -> countFormat.apply(row.summary().runCount())));
        if (includesDiverged) {
            columns.add(ReportColumn.of(
                    "diverged",
                    ReportColumn.Type.NUMBER,
                    rows,
                    row -> countFormat.apply(row.summary().divergedCount())));
        }
        columns.add(ReportColumn.of("config_id", ReportColumn.Type.ID, rows, SummaryRow::configId));
        return columns;
    }

    private static List<ReportColumn> createDetailColumns(SectionContext context, List<Integer> ranks) {
        RankedSummaries summaries = context.summaries();
        List<SummaryRow> rows = summaries.top();
        List<ReportColumn> columns = new ArrayList<>();
        columns.add(ReportColumn.of(
                "p vs best",
                ReportColumn.Type.NUMBER,
                ranks,
                rank -> NumberFormats.formatPValue(context.getAdjustedPAgainstBest(rank))));
        Stream.concat(
                        Stream.of(MetricColumn.getExternalName(
                                context.getRanking().getMetric())),
                        SECONDARY_METRICS.stream().map(Metric::getKey))
                .filter(name -> !name.equals(context.getMetricName())
                        && !Double.isNaN(summaries.getMean(rows.getFirst(), name)))
                .forEach(name -> columns.add(ReportColumn.of(
                        name,
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatScore(summaries.getMean(row, name)))));
        columns.add(ReportColumn.of(
                "epochs",
                ReportColumn.Type.NUMBER,
                rows,
                row -> Long.toString(Math.round(summaries.getMean(row, MetricColumn.EPOCHS_RUN.name())))));
        return columns;
    }
}
