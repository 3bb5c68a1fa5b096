package org.plastigrid.spark.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.model.StopReason;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.RunResult;

/** The columns of {@code runs/}. Grid keys and metrics appear once a study needs them, and then stay. */
final class RunColumns {
    static final String DATA_ID = "data_id";
    static final String CONFIG_ID = "config_id";
    static final String SEED = "seed";
    static final String FOLD = "fold";
    static final String STOP_REASON = "stop_reason";
    static final String TRAIN_SECONDS = "train_seconds";
    static final String ARITHMETIC_VERSION = "arithmetic_version";
    static final String CONFUSION = "confusion";

    private static final List<StopReason> STOP_REASONS = List.of(StopReason.values());

    /** What the rows of one configuration share. */
    record ConfigurationColumns(String dataset, String dataId, String configId, Configuration configuration) {}

    /** The run at {@code offset} of a batch. */
    record Row(ConfigurationColumns shared, long seed, int fold, RunBatch batch, int offset) {
        StopReason getStopReason() {
            return STOP_REASONS.get(batch.stopReasons()[offset]);
        }
    }

    private RunColumns() {}

    /**
     * The fixed columns, with those in {@code requiredColumns} or {@code storedColumns}. A stored column that this
     * release does not define comes last, and is null in new rows.
     */
    static List<TableColumn<Row>> of(Set<String> requiredColumns, Map<String, Class<?>> storedColumns) {
        List<TableColumn<Row>> columns = new ArrayList<>();
        columns.add(TableColumn.ofString("dataset", row -> row.shared().dataset()));
        columns.add(TableColumn.ofString(DATA_ID, row -> row.shared().dataId()));
        columns.add(TableColumn.ofString(CONFIG_ID, row -> row.shared().configId()));
        columns.addAll(filterRetained(
                TableColumn.ofParameters(
                        ModelFamilies.getParameters(), row -> row.shared().configuration()),
                requiredColumns,
                storedColumns));
        columns.add(TableColumn.ofLong(SEED, Row::seed));
        columns.add(TableColumn.ofInt(FOLD, Row::fold));
        columns.add(
                TableColumn.ofString("status", row -> row.getStopReason() == StopReason.DIVERGED ? "diverged" : "ok"));
        columns.add(TableColumn.ofString(STOP_REASON, row -> row.getStopReason().getKey()));
        columns.add(TableColumn.ofInt(
                MetricColumn.EPOCHS_RUN.name(), row -> row.batch().epochCounts()[row.offset()]));
        columns.add(TableColumn.ofDouble(TRAIN_SECONDS, row -> row.batch().trainSeconds()[row.offset()]));
        columns.add(TableColumn.ofInt(ARITHMETIC_VERSION, row -> RunResult.ARITHMETIC_VERSION));
        columns.addAll(filterRetained(createOutcomeColumns(), requiredColumns, storedColumns));
        List<String> definedNames = columns.stream().map(TableColumn::name).toList();
        storedColumns.forEach((name, type) -> {
            if (!definedNames.contains(name)) {
                columns.add(new TableColumn<>(name, type, _ -> null));
            }
        });
        return columns;
    }

    private static List<TableColumn<Row>> filterRetained(
            List<TableColumn<Row>> columns, Set<String> requiredColumns, Map<String, ?> storedColumns) {
        return columns.stream()
                .filter(column -> requiredColumns.contains(column.name()) || storedColumns.containsKey(column.name()))
                .toList();
    }

    private static List<TableColumn<Row>> createOutcomeColumns() {
        List<TableColumn<Row>> columns = new ArrayList<>();
        for (MetricColumn metricColumn : MetricColumn.SCORES) {
            int scoreIndex = columns.size();
            columns.add(TableColumn.ofDouble(metricColumn.name(), row -> {
                double[] values = row.batch().scores()[scoreIndex];
                return values.length == 0 ? null : values[row.offset()];
            }));
        }
        columns.add(TableColumn.ofString(CONFUSION, row -> row.batch().confusions()[row.offset()]));
        return columns;
    }

    /** The outcome columns in which some run of this batch has a value. */
    static List<String> listPopulatedColumns(RunBatch batch) {
        List<String> names = new ArrayList<>();
        for (int scoreIndex = 0; scoreIndex < batch.scores().length; scoreIndex++) {
            if (batch.scores()[scoreIndex].length > 0) {
                names.add(MetricColumn.SCORES.get(scoreIndex).name());
            }
        }
        for (String confusion : batch.confusions()) {
            if (confusion != null) {
                names.add(CONFUSION);
                break;
            }
        }
        return names;
    }
}
