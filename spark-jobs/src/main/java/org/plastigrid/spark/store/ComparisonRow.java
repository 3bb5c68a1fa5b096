package org.plastigrid.spark.store;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.analysis.Comparison;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.input.Keyed;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.statistics.Difference;
import org.plastigrid.study.Experiment;

/** A row of {@code comparisons/}. */
public record ComparisonRow(Experiment experiment, Comparison comparison) {
    public static final List<TableColumn<ComparisonRow>> COLUMNS = List.of(
            TableColumn.ofString("dataset", row -> row.experiment.getDataset().getName()),
            TableColumn.ofString("config_id", row -> row.findConfigId(row.comparison.configuration())),
            TableColumn.ofString("against_id", row -> row.findConfigId(row.comparison.against())),
            TableColumn.ofString("kind", row -> findKey(row.comparison.kind())),
            TableColumn.ofString("metaplasticity", row -> findKey(row.comparison.variant())),
            TableColumn.ofString("metric", ComparisonRow::getMetricColumn),
            TableColumn.ofString("test", row -> findKey(row.getDifference().test())),
            TableColumn.ofInt("configurations", row -> row.comparison.configurationCount()),
            TableColumn.ofInt("pairs", row -> row.getDifference().pairs()),
            TableColumn.ofDouble("difference", row -> row.getDifference().mean()),
            TableColumn.ofDouble(
                    "ci_low",
                    row -> row.getDifference().mean() - row.getDifference().halfWidth()),
            TableColumn.ofDouble(
                    "ci_high",
                    row -> row.getDifference().mean() + row.getDifference().halfWidth()),
            TableColumn.ofDouble("p_value", row -> row.getDifference().p()),
            TableColumn.ofDouble("p_adjusted", row -> row.comparison.adjustedP()),
            TableColumn.ofDouble("detectable", row -> row.comparison.detectable()));

    private Difference getDifference() {
        return comparison.difference();
    }

    private String getMetricColumn() {
        return comparison.ofEpochs()
                ? MetricColumn.EPOCHS_RUN.name()
                : experiment.protocol().metric().getKey();
    }

    private @Nullable String findConfigId(long configurationIndex) {
        return configurationIndex < 0
                ? null
                : experiment.computeConfigId(experiment.grid().get(configurationIndex));
    }

    private static @Nullable String findKey(@Nullable Keyed constant) {
        return constant == null ? null : constant.getKey();
    }
}
