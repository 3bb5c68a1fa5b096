package org.plastigrid.spark.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.ParquetTableWriter;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/** Adds files to {@code runs/}, and keeps all of them on one schema. Not thread-safe. */
public final class RunWriter {
    private final ExclusiveWriter writer;
    private final Plan plan;
    private final StoragePath root;
    private final Set<String> requiredColumns = new HashSet<>();
    private final Map<String, Class<?>> storedColumns = new LinkedHashMap<>();
    private final SortedMap<String, List<String>> columnsByFile = new TreeMap<>();
    private long rowCount;

    RunWriter(ExclusiveWriter writer, Plan plan, RunIndex runIndex) throws IOException {
        this.writer = writer;
        this.plan = plan;
        root = runIndex.getFiles().root();
        rowCount = runIndex.getFiles().rowCount();
        plan.getColumnParameters().forEach(parameter -> requiredColumns.add(parameter.getName()));
        plan.experiments()
                .forEach(experiment ->
                        requiredColumns.add(experiment.protocol().metric().getKey()));
        runIndex.getColumnsByFile().forEach((name, columns) -> {
            storedColumns.putAll(columns);
            columnsByFile.put(name, List.copyOf(columns.keySet()));
        });
        rewriteToSchema(RunColumns.of(requiredColumns, storedColumns));
    }

    /** Stores the batches as one file: all of them, or none. */
    public void append(List<RunBatch> batches) throws IOException {
        batches.forEach(batch -> requiredColumns.addAll(RunColumns.listPopulatedColumns(batch)));
        List<TableColumn<RunColumns.Row>> columns = RunColumns.of(requiredColumns, storedColumns);
        List<String> names = rewriteToSchema(columns);
        Iterator<RunColumns.Row> sortedRows = batches.stream()
                .sorted(Comparator.comparingInt(RunBatch::experimentIndex)
                        .thenComparingLong(batch -> batch.runIndexes()[0]))
                .flatMap(batch -> createRows(batch).stream())
                .iterator();
        String name = String.format(
                Locale.ROOT,
                "part-%06d-%s.parquet",
                columnsByFile.size(),
                UUID.randomUUID().toString().substring(0, 8));
        writer.publish(RunFiles.DIRECTORY + "/" + name, out -> ParquetTableWriter.write(out, columns, sortedRows));
        columnsByFile.put(name, names);
        rowCount += batches.stream().mapToLong(RunBatch::getRunCount).sum();
    }

    private List<RunColumns.Row> createRows(RunBatch batch) {
        Experiment experiment = plan.experiments().get(batch.experimentIndex());
        String dataId = DataId.of(experiment);
        List<RunColumns.Row> rows = new ArrayList<>();
        long[] runIndexes = batch.runIndexes();
        for (int offset = 0; offset < runIndexes.length; ) {
            long configurationIndex = experiment.getConfigurationIndex(runIndexes[offset]);
            Configuration configuration = experiment.grid().get(configurationIndex);
            RunColumns.ConfigurationColumns shared = new RunColumns.ConfigurationColumns(
                    experiment.getDataset().getName(),
                    dataId,
                    experiment.computeConfigId(configuration),
                    configuration);
            for (;
                    offset < runIndexes.length
                            && experiment.getConfigurationIndex(runIndexes[offset]) == configurationIndex;
                    offset++) {
                long runIndex = runIndexes[offset];
                rows.add(new RunColumns.Row(
                        shared, experiment.getSeed(runIndex), experiment.getFold(runIndex), batch, offset));
            }
        }
        return rows;
    }

    /**
     * Rewrites each file that has other columns. If this is interrupted, the next run finishes it. DuckDB requires
     * the first file's columns in all others and ignores additional ones, so the first file is rewritten last.
     */
    private List<String> rewriteToSchema(List<TableColumn<RunColumns.Row>> columns) throws IOException {
        List<String> names = columns.stream().map(TableColumn::name).toList();
        List<TableColumn<ParquetTableReader.Row>> copiedColumns = columns.stream()
                .map(column -> new TableColumn<ParquetTableReader.Row>(
                        column.name(), column.type(), row -> row.find(column.name())))
                .toList();
        for (Map.Entry<String, List<String>> file : columnsByFile.reversed().entrySet()) {
            if (!file.getValue().equals(names)) {
                writer.publish(RunFiles.DIRECTORY + "/" + file.getKey(), out -> {
                    try (ParquetTableReader reader = new ParquetTableReader(RunFiles.locate(root, file.getKey()))) {
                        ParquetTableWriter.write(out, copiedColumns, reader.readRows(_ -> true));
                    }
                });
            }
            file.setValue(names);
        }
        return names;
    }

    public RunFiles getFiles() {
        Set<String> columns = new HashSet<>(storedColumns.keySet());
        columns.addAll(requiredColumns);
        return new RunFiles(root, List.copyOf(columnsByFile.keySet()), columns, rowCount);
    }
}
