package org.plastigrid.spark.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/**
 * A row of {@code summary/}.
 *
 * @param score the spread of the ranking metric
 * @param rank from 1 within the data set; null for a configuration with no run yet
 * @param halfWidth of the score's 95% interval; NaN for one run, or where any has diverged
 */
public record SummaryRow(
        Experiment experiment,
        Configuration configuration,
        String configId,
        ConfigurationSummary summary,
        Spread score,
        @Nullable Long rank,
        double halfWidth) {

    /** {@code metricColumns} are those of the summaries' spreads. */
    public static List<TableColumn<SummaryRow>> createColumns(Plan plan, List<MetricColumn> metricColumns) {
        List<TableColumn<SummaryRow>> columns = new ArrayList<>();
        columns.add(TableColumn.ofString(
                "dataset", row -> row.experiment().getDataset().getName()));
        columns.add(TableColumn.ofString("config_id", SummaryRow::configId));
        columns.add(TableColumn.ofString("params_id", row -> Experiment.computeParamsId(row.configuration())));
        columns.addAll(TableColumn.ofParameters(plan.getColumnParameters(), SummaryRow::configuration));
        columns.add(TableColumn.ofLong("runs", row -> row.summary().runCount()));
        columns.add(TableColumn.ofLong("diverged", row -> row.summary().divergedCount()));
        columns.add(TableColumn.ofLong("rank", SummaryRow::rank));
        columns.add(TableColumn.ofDouble("ci_low", row -> row.score().mean() - row.halfWidth()));
        columns.add(TableColumn.ofDouble("ci_high", row -> row.score().mean() + row.halfWidth()));
        for (MetricColumn metricColumn : metricColumns) {
            int metricIndex = metricColumns.indexOf(metricColumn);
            columns.add(TableColumn.ofDouble(
                    metricColumn.name() + "_mean",
                    row -> row.getSpread(metricIndex).mean()));
            columns.add(TableColumn.ofDouble(
                    metricColumn.name() + "_variance",
                    row -> row.getSpread(metricIndex).variance()));
            columns.add(TableColumn.ofDouble(
                    metricColumn.name() + "_min",
                    row -> row.getSpread(metricIndex).min()));
            columns.add(TableColumn.ofDouble(
                    metricColumn.name() + "_max",
                    row -> row.getSpread(metricIndex).max()));
        }
        return columns;
    }

    private Spread getSpread(int metricIndex) {
        return summary.spreads().get(metricIndex);
    }
}
