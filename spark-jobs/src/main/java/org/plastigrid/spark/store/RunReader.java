package org.plastigrid.spark.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.StopReason;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.ParquetTableReader.Row;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;

/** Matches the rows of {@code runs/} with the runs of a plan. Not thread-safe. */
public final class RunReader {
    private static final List<Parameter<?>> PARAMETERS = ModelFamilies.getParameters().stream()
            .filter(parameter -> !parameter.isShorthand())
            .toList();
    private static final Map<Metric, String> METRIC_COLUMNS = mapMetricsToColumns(Metric::getKey);
    private static final Map<Metric, String> EXTERNAL_COLUMNS = mapMetricsToColumns(MetricColumn::getExternalName);
    private static final Map<String, StopReason> STOP_REASONS_BY_KEY =
            Stream.of(StopReason.values()).collect(Collectors.toUnmodifiableMap(StopReason::getKey, reason -> reason));

    /** The columns that {@link RunIndex} decodes. */
    static final Set<String> INDEX_COLUMNS = Stream.concat(
                    PARAMETERS.stream().map(Parameter::getName),
                    Stream.of(
                            RunColumns.CONFIG_ID,
                            RunColumns.SEED,
                            RunColumns.FOLD,
                            RunColumns.STOP_REASON,
                            RunColumns.ARITHMETIC_VERSION))
            .collect(Collectors.toUnmodifiableSet());

    /** Data sets with equal content share their ids, so one row may belong to several experiments. */
    private record Match(int experimentIndex, long configurationIndex) {}

    /** Receives each planned run that a row matches. */
    @FunctionalInterface
    interface MatchHandler {
        void accept(int experimentIndex, long runIndex);
    }

    private final Plan plan;

    // Of the previous row, since the rows of a configuration are consecutive.
    private final List<Match> matches = new ArrayList<>();
    private String configId = "";
    private Configuration configuration = Configuration.of(Map.of());

    RunReader(Plan plan) {
        this.plan = plan;
    }

    /** The runs in {@code file} that are part of {@code plan}, read lazily. A metric without a column is absent. */
    public static Iterator<StoredRun> readRuns(ParquetTableReader file, Plan plan) {
        return readRuns(file, plan, _ -> true);
    }

    /** Like {@link #readRuns}, but with null confusion matrices, which take 2 MB each for 1,000 classes. */
    public static Iterator<StoredRun> readRunsWithoutConfusion(ParquetTableReader file, Plan plan) {
        return readRuns(file, plan, column -> !column.equals(RunColumns.CONFUSION));
    }

    private static Iterator<StoredRun> readRuns(ParquetTableReader file, Plan plan, Predicate<String> columnFilter) {
        RunReader reader = new RunReader(plan);
        Iterator<Row> rows = file.readRows(columnFilter);
        return LongStream.range(0, file.getRowCount())
                .mapToObj(_ -> rows.next())
                .<StoredRun>mapMulti((row, downstream) -> reader.matchRow(
                        row,
                        (experimentIndex, runIndex) ->
                                downstream.accept(reader.toStoredRun(row, experimentIndex, runIndex))))
                .iterator();
    }

    /** Calls {@code handler} for each planned run that {@code row} stores, and returns whether there is any. */
    boolean matchRow(Row row, MatchHandler handler) {
        String rowConfigId = row.get(RunColumns.CONFIG_ID, String.class);
        if (!rowConfigId.equals(configId)) {
            configId = rowConfigId;
            matchConfiguration(row);
        }
        long seed = row.get(RunColumns.SEED, Long.class);
        int fold = row.get(RunColumns.FOLD, Integer.class);
        boolean isPlanned = false;
        for (Match match : matches) {
            long runIndex = plan.experiments()
                    .get(match.experimentIndex())
                    .findRunIndex(match.configurationIndex(), seed, fold);
            if (runIndex >= 0) {
                isPlanned = true;
                handler.accept(match.experimentIndex(), runIndex);
            }
        }
        return isPlanned;
    }

    private void matchConfiguration(Row row) {
        Map<String, Object> values = new HashMap<>();
        for (Parameter<?> parameter : PARAMETERS) {
            Object value = row.find(parameter.getName());
            if (value != null && !parameter.isNeutral(value)) {
                values.put(parameter.getName(), value);
            }
        }
        configuration = Configuration.of(values);
        matches.clear();
        for (int experimentIndex = 0; experimentIndex < plan.experiments().size(); experimentIndex++) {
            Experiment experiment = plan.experiments().get(experimentIndex);
            long configurationIndex = experiment.grid().indexOf(configuration);
            if (configurationIndex >= 0
                    && experiment.computeConfigId(configuration).equals(configId)) {
                matches.add(new Match(experimentIndex, configurationIndex));
            }
        }
    }

    /** An unknown value is an error, but not corruption: a later release may have written it. */
    static StopReason readStopReason(Row row) {
        String key = row.get(RunColumns.STOP_REASON, String.class);
        StopReason reason = STOP_REASONS_BY_KEY.get(key);
        if (reason == null) {
            throw new UncheckedIOException(new IOException(
                    "unknown stop_reason \"" + key + "\"; upgrade Plastigrid to the release that wrote this file"));
        }
        return reason;
    }

    private StoredRun toStoredRun(Row row, int experimentIndex, long runIndex) {
        RunResult result = new RunResult(
                new Run(configuration, row.get(RunColumns.SEED, Long.class), row.get(RunColumns.FOLD, Integer.class)),
                readStopReason(row),
                row.get(MetricColumn.EPOCHS_RUN.name(), Integer.class),
                row.get(RunColumns.TRAIN_SECONDS, Double.class),
                readMetrics(row, METRIC_COLUMNS),
                readMetrics(row, EXTERNAL_COLUMNS),
                (String) row.find(RunColumns.CONFUSION));
        return new StoredRun(experimentIndex, runIndex, configId, result);
    }

    private static Map<Metric, Double> readMetrics(Row row, Map<Metric, String> columns) {
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        columns.forEach((metric, column) -> {
            if (row.find(column) instanceof Double value) {
                metrics.put(metric, value);
            }
        });
        return metrics;
    }

    private static Map<Metric, String> mapMetricsToColumns(Function<Metric, String> columnName) {
        return Stream.of(Metric.values()).collect(Collectors.toUnmodifiableMap(metric -> metric, columnName));
    }
}
