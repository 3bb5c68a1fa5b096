package org.plastigrid.spark.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plastigrid.input.IoErrors;
import org.plastigrid.model.StopReason;
import org.plastigrid.spark.io.CorruptFileException;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.study.Plan;

/** Which runs of a plan a result directory stores. Reading it verifies every file of {@code runs/}, without Spark. */
public final class RunIndex {
    private final StoragePath root;
    private final List<RunSet> storedRuns;
    private final List<RunSet> divergedRuns;
    private final SortedMap<String, Map<String, Class<?>>> columnsByFile = new TreeMap<>();
    private final SortedSet<String> unreadableFileNames = new TreeSet<>();
    private final Set<Integer> arithmeticVersions = new TreeSet<>();
    private long rowCount;
    private long unplannedRunCount;

    private RunIndex(StoragePath root, Plan plan) {
        this.root = root;
        storedRuns =
                Stream.generate(RunSet::new).limit(plan.experiments().size()).toList();
        divergedRuns =
                Stream.generate(RunSet::new).limit(plan.experiments().size()).toList();
    }

    static RunIndex read(StoragePath root, Plan plan) throws IOException {
        RunIndex index = new RunIndex(root, plan);
        // Failures are collected, so that no read is still running when one is thrown.
        Queue<IOException> failures = new ConcurrentLinkedQueue<>();
        List.copyOf(RunFiles.listNames(root)).parallelStream().forEach(name -> {
            try {
                if (failures.isEmpty()) {
                    index.merge(indexEntry(root, name, plan));
                }
            } catch (IOException | RuntimeException e) {
                StoragePath file = root.resolve(RunFiles.DIRECTORY).resolve(name);
                failures.add(new IOException("cannot read " + file.getLocation() + ": " + IoErrors.describe(e), e));
            }
        });
        if (!failures.isEmpty()) {
            throw failures.remove();
        }
        return index;
    }

    /** The runs of an unreadable file are trained again, so a file counts as corrupt only if two reads show it. */
    private static RunIndex indexEntry(StoragePath root, String name, Plan plan) throws IOException {
        if (name.matches("[^._].*\\.parquet")) {
            try {
                return indexFile(root, name, plan);
            } catch (IOException firstFailure) {
                try {
                    if (!RunFiles.locate(root, name).isDirectory()) {
                        return indexFile(root, name, plan);
                    }
                } catch (CorruptFileException secondFailure) {
                    if (!(firstFailure instanceof CorruptFileException)) {
                        firstFailure.addSuppressed(secondFailure);
                        throw firstFailure;
                    }
                }
            }
        }
        RunIndex index = new RunIndex(root, plan);
        index.unreadableFileNames.add(name);
        return index;
    }

    private static RunIndex indexFile(StoragePath root, String name, Plan plan) throws IOException {
        RunIndex index = new RunIndex(root, plan);
        RunReader reader = new RunReader(plan);
        try (ParquetTableReader file = new ParquetTableReader(RunFiles.locate(root, name))) {
            file.readRows(RunReader.INDEX_COLUMNS::contains).forEachRemaining(row -> index.addRow(row, reader));
            index.columnsByFile.put(name, file.getColumnTypes());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return index;
    }

    private void addRow(ParquetTableReader.Row row, RunReader reader) {
        boolean hasDiverged = RunReader.readStopReason(row) == StopReason.DIVERGED;
        boolean isPlanned = reader.matchRow(row, (experimentIndex, runIndex) -> {
            storedRuns.get(experimentIndex).add(runIndex);
            if (hasDiverged) {
                divergedRuns.get(experimentIndex).add(runIndex);
            }
        });
        rowCount++;
        unplannedRunCount += isPlanned ? 0 : 1;
        arithmeticVersions.add(row.get(RunColumns.ARITHMETIC_VERSION, Integer.class));
    }

    private synchronized void merge(RunIndex other) {
        for (int experimentIndex = 0; experimentIndex < storedRuns.size(); experimentIndex++) {
            storedRuns.get(experimentIndex).addAll(other.storedRuns.get(experimentIndex));
            divergedRuns.get(experimentIndex).addAll(other.divergedRuns.get(experimentIndex));
        }
        // Files with the first file's schema share its map, which bounds the memory for many files.
        other.columnsByFile.forEach((name, columns) -> columnsByFile.put(
                name,
                columnsByFile.values().stream()
                        .limit(1)
                        .filter(columns::equals)
                        .findFirst()
                        .orElse(columns)));
        unreadableFileNames.addAll(other.unreadableFileNames);
        arithmeticVersions.addAll(other.arithmeticVersions);
        rowCount += other.rowCount;
        unplannedRunCount += other.unplannedRunCount;
    }

    /** Includes the diverged runs. */
    public RunSet getStoredRuns(int experimentIndex) {
        return storedRuns.get(experimentIndex);
    }

    public long getStoredRunCount() {
        return storedRuns.stream().mapToLong(RunSet::getSize).sum();
    }

    public long getDivergedRunCount(int experimentIndex) {
        return divergedRuns.get(experimentIndex).getSize();
    }

    /** The number of stored runs that are not part of the plan. */
    public long getUnplannedRunCount() {
        return unplannedRunCount;
    }

    /** The entries of {@code runs/} that are corrupt, or are not tables of runs. */
    public List<String> getUnreadableFileNames() {
        return List.copyOf(unreadableFileNames);
    }

    Set<Integer> getArithmeticVersions() {
        return arithmeticVersions;
    }

    SortedMap<String, Map<String, Class<?>>> getColumnsByFile() {
        return columnsByFile;
    }

    public RunFiles getFiles() {
        Set<String> columns = columnsByFile.values().stream()
                .flatMap(types -> types.keySet().stream())
                .collect(Collectors.toUnmodifiableSet());
        return new RunFiles(root, List.copyOf(columnsByFile.keySet()), columns, rowCount);
    }
}
