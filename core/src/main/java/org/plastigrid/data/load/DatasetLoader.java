package org.plastigrid.data.load;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetMetadata;
import org.plastigrid.data.DisplayFormats;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Table;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.Task;
import org.plastigrid.data.UnseenCategories;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** Builds a data set from the main file and the test file of a study, without the rows that cannot be used. */
public final class DatasetLoader {
    private final DataSpec spec;
    private final ParsedFile main;
    private final List<String> notes;

    /** The columns of the rows that are used so far. */
    private final List<Column> inputs;

    private Optional<Column> target;

    private DatasetLoader(DataSpec spec, ParsedFile main) {
        this.spec = spec;
        this.main = main;
        notes = new ArrayList<>(main.notes());
        inputs = main.inputs();
        target = main.target();
    }

    /**
     * Reads the files that {@code spec} names, relative to {@code studyFile}.
     *
     * @param group names the column that keeps related rows on one side of a split
     */
    public static Dataset load(DataSpec spec, Optional<ConfigNode> group, Source studyFile) {
        Source mainFile = resolveFile(spec.getPath(), spec, studyFile);
        Optional<Source> testFile = spec.find("test").map(path -> resolveFile(path, spec, studyFile));
        ParsedFile main;
        try (RowCursor cursor = DataFormats.open(mainFile, spec.getReadOptions())) {
            main = SchemaInferringReader.readFile(spec, group, mainFile.getLocation(), cursor);
        } catch (IOException e) {
            throw IoErrors.createReadError(mainFile.getLocation(), e);
        }
        return new DatasetLoader(spec, main).buildDataset(mainFile, testFile);
    }

    private static Source resolveFile(ConfigNode path, DataSpec spec, Source studyFile) {
        Source file;
        try {
            file = studyFile.resolveSibling(path.getText());
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    path.getLocation(), path.getKey() + " is not a valid path (" + e.getMessage() + "); correct it", e);
        }
        try {
            if (file.exists()) {
                return file;
            }
        } catch (IOException e) {
            throw IoErrors.createReadError(file.getLocation(), e);
        }
        throw path.createError("no such file " + file.getLocation() + ", under " + path.getKey() + "; "
                + spec.find("download")
                        .map(download ->
                                "download it first: " + download.getText().strip())
                        .orElse("correct the path, which is relative to the study file"));
    }

    private Dataset buildDataset(Source mainFile, Optional<Source> testFile) {
        long missingCellCount =
                inputs.stream().mapToLong(Column::countMissingCells).sum();
        int[] mainRows = retainUsableMainRows(mainFile);
        ClassLabels classes = ClassLabels.of(target, main.schema(), spec, mainFile.getLocation());
        notes.addAll(DataDiagnostics.collectNotes(inputs, target));
        int[] testRows = testFile.map(file -> appendTestRows(file, mainRows.length, classes))
                .orElse(new int[0]);

        int[] rowNumbers = IntStream.concat(Arrays.stream(mainRows), Arrays.stream(testRows))
                .map(row -> row + 1)
                .toArray();
        checkEncodedSize(rowNumbers.length, mainFile);
        DatasetMetadata metadata = new DatasetMetadata(
                spec.getName(),
                target.map(column -> column instanceof Column.Categorical ? Task.CLASSIFICATION : Task.REGRESSION)
                        .orElse(Task.UNLABELLED),
                main.fileSchema().description(),
                main.fileSchema().detectedOptions(),
                main.rowCount(),
                inputs.size(),
                missingCellCount,
                main.target().map(ClassLabels::countRows).orElse(Map.of()),
                mainRows.length,
                testRows.length,
                main.schema(),
                main.columnSummaries(),
                notes.stream().map(DisplayFormats::replaceUnprintable).toList());
        return Dataset.of(
                metadata,
                new Table(rowNumbers.length, inputs),
                target.map(Column::asNumbers).orElseGet(() -> new double[rowNumbers.length]),
                classes.labels(),
                classes.positiveClass(),
                main.groups().map(column -> renumberGroups(column, mainRows)).orElse(new int[0]),
                rowNumbers);
    }

    /** Returns the indexes of the retained rows in {@code file}. */
    private int[] retainUsableMainRows(Source file) {
        int[] rows = findUsableRows(new Table(main.rowCount(), inputs), target, file);
        if (rows.length < main.rowCount()) {
            inputs.replaceAll(column -> column.selectRows(rows));
        }
        target = target.map(column -> column.selectRows(rows));
        rejectSentinels(file);
        if (main.isTaskInferred() && target.orElseThrow() instanceof Column.Categorical classes) {
            CountTargetCheck.rejectCountDistribution(classes, file.getLocation());
        }
        return rows;
    }

    /** Returns the indexes of the appended rows in {@code file}. */
    private int[] appendTestRows(Source file, int mainRowCount, ClassLabels classes) {
        Table test = readTestFile(file, (long) Double.BYTES * mainRowCount * inputs.size());
        Table testInputs = new Table(
                test.rows(),
                inputs.stream().map(column -> test.column(column.name())).toList());
        int[] rows = findUsableRows(testInputs, target.map(column -> test.column(column.name())), file);
        long totalRowCount = (long) mainRowCount + rows.length;
        SizeLimits.checkSize(totalRowCount, inputs.size(), file.getLocation());
        SizeLimits.checkMemory(
                (totalRowCount + test.rows()) * inputs.size() * Double.BYTES,
                MemoryBudget.ofCurrentJvm(),
                file.getLocation());
        addUnseenCategoryNotes(test, rows, file);
        inputs.replaceAll(column -> column.appendRows(test.column(column.name()).selectRows(rows)));
        target = target.map(
                column -> column.appendRows(test.column(column.name()).selectRows(rows)));
        target.ifPresent(column -> classes.rejectNewClasses(column, file.getLocation()));
        rejectSentinels(file);
        return rows;
    }

    private Table readTestFile(Source file, long retainedBytes) {
        try (TableReader reader = TableReader.open(
                file, spec.getReadOptions(), main.schema(), Set.of(Schema.Role.INPUT, Schema.Role.TARGET))) {
            return reader.readRemainingRows(retainedBytes)
                    .orElseThrow(() -> new InputException(
                            file.getLocation(), "has no rows of data; check that it is the right file"));
        }
    }

    /** The rows that have a target and, under {@code drop_incomplete}, all their inputs. */
    private int[] findUsableRows(Table fileInputs, Optional<Column> fileTarget, Source file) {
        int[] labelledRows = IntStream.range(0, fileInputs.rows())
                .filter(row -> fileTarget.isEmpty() || !fileTarget.get().isMissing(row))
                .toArray();
        if (labelledRows.length == 0) {
            throw new InputException(file.getLocation(), "no row has a target; fill in the target column");
        }
        addDroppedRowsNote(fileInputs.rows() - labelledRows.length, file, "no target");
        if (!spec.dropsIncompleteRows()) {
            return labelledRows;
        }
        int[] completeRows =
                Arrays.stream(labelledRows).filter(fileInputs::isComplete).toArray();
        if (completeRows.length == 0) {
            throw spec.createError(
                    "drop_incomplete",
                    "every row of " + file.getLocation()
                            + " has a missing cell; remove drop_incomplete, or ignore the columns with most of them");
        }
        addDroppedRowsNote(labelledRows.length - completeRows.length, file, "a missing cell (drop_incomplete)");
        return completeRows;
    }

    private void addDroppedRowsNote(int rowCount, Source file, String reason) {
        if (rowCount > 0) {
            notes.add("left out " + rowCount + (rowCount == 1 ? " row of " : " rows of ") + file.getName() + " with "
                    + reason);
        }
    }

    private void addUnseenCategoryNotes(Table test, int[] usedRows, Source testFile) {
        UnseenCategories unseen = new UnseenCategories(testFile.getName());
        for (Column input : inputs) {
            if (input instanceof Column.Categorical trainingColumn
                    && test.column(input.name()) instanceof Column.Categorical testColumn) {
                unseen.addBatch(testColumn.selectRows(usedRows), trainingColumn.levels());
            }
        }
        notes.addAll(unseen.formatNotes());
    }

    private void rejectSentinels(Source file) {
        List<Column> candidates = Stream.concat(inputs.stream(), target.stream())
                .filter(column -> main.sentinelCandidates().contains(column.name()))
                .toList();
        SentinelCheck.rejectSuspectValues(candidates, target, file.getLocation());
    }

    private void checkEncodedSize(int rowCount, Source file) {
        long width = inputs.stream()
                .mapToLong(column -> column instanceof Column.Categorical labels
                                && labels.levels().size() > 2
                        ? labels.levels().size()
                        : 1)
                .sum();
        if (width > SizeLimits.MAX_COLUMN_COUNT || width * rowCount > SizeLimits.MAX_CELL_COUNT) {
            throw new InputException(
                    file.getLocation(),
                    "with an input for each category, the table has %s rows of %s inputs, beyond %s inputs or %s cells; ignore the columns with most categories"
                            .formatted(
                                    SizeLimits.formatCount(rowCount),
                                    SizeLimits.formatCount(width),
                                    SizeLimits.formatCount(SizeLimits.MAX_COLUMN_COUNT),
                                    SizeLimits.formatCount(SizeLimits.MAX_CELL_COUNT)));
        }
    }

    /** Numbers the groups in order of appearance, so that their names do not affect a split. */
    private static int[] renumberGroups(Column.Categorical groups, int[] rows) {
        Map<Integer, Integer> numberByCode = new HashMap<>();
        return Arrays.stream(rows)
                .map(row -> numberByCode.computeIfAbsent(groups.codes()[row], _ -> numberByCode.size()))
                .toArray();
    }
}
