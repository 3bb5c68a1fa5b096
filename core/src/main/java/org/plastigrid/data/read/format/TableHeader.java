package org.plastigrid.data.read.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.FileSchema.ColumnHeader;
import org.plastigrid.data.read.FileSchema.DeclaredType;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;

/** The column names of delimited text or a sheet, and the row and column at which its data starts. */
final class TableHeader {
    /** What pandas and R write above row names. */
    private static final Pattern INDEX_NAME = Pattern.compile("|Unnamed: 0|\\.\\.\\.1|rownames|row\\.names");

    private final TableSample sample;
    private final String file;
    private final boolean present;
    private final int titleRowCount;

    /** One for each field of a data row; empty if the header has none for it. */
    private final List<String> names;

    private final int columnOffset;

    /** The index of the class column that the header does not name, or -1. */
    private int unnamedLabelIndex = -1;

    /**
     * @param rows from {@link TableSample#readRows}
     * @param hasHeader empty to detect it
     * @param ragged whether rows end at their last non-empty field, as in a spreadsheet
     */
    TableHeader(List<RecordBuffer> rows, DataFile source, Optional<Boolean> hasHeader, boolean ragged) {
        file = source.getLocation();
        checkRows(rows, source);
        sample = new TableSample(rows, ragged, MissingValueTokens.ofAllColumns(source.getOptions()));
        HeaderDetector detector = new HeaderDetector(sample, file);
        int candidateIndex = detector.findCandidateIndex();
        RecordBuffer candidate = rows.get(candidateIndex);
        Set<String> expectedNames = source.getExpectedColumnNames();
        present = hasHeader.orElseGet(() ->
                (!expectedNames.isEmpty() && Set.copyOf(candidate.getFields()).containsAll(expectedNames))
                        || detector.isHeader(candidateIndex));
        titleRowCount = present ? candidateIndex : detector.countTitleRows();
        names = present
                ? parseNames(candidate)
                : Collections.nCopies(
                        Math.max(
                                sample.getWidth(),
                                ragged ? rows.get(titleRowCount).getUsedFieldCount() : 0),
                        "");
        columnOffset = present || ragged ? countLeadingEmptyColumns() : 0;
        checkNoSecondHeader();
    }

    /** The note for a table below title rows. */
    static String describeTitleRows(RecordBuffer firstTableRow) {
        return "the table starts on line " + firstTableRow.getLineNumber()
                + "; the lines above it were skipped as a title";
    }

    boolean isPresent() {
        return present;
    }

    int getTitleRowCount() {
        return titleRowCount;
    }

    /** The index of the first data row in the sample. */
    int getFirstDataRowIndex() {
        return present ? titleRowCount + 1 : titleRowCount;
    }

    /** The data rows of the sample. */
    List<RecordBuffer> getDataRows() {
        return sample.getRows().subList(getFirstDataRowIndex(), sample.getRows().size());
    }

    /** The number of empty fields to the left of the table. */
    int getColumnOffset() {
        return columnOffset;
    }

    TableSample getSample() {
        return sample;
    }

    String getLocation(RecordBuffer row) {
        return row.getLocation(file);
    }

    /** The default target is the last column that has a name. */
    FileSchema createSchema(String description, List<String> otherNotes, ReadOptions detectedOptions) {
        List<ColumnHeader> columns = new ArrayList<>();
        int targetIndex = names.size() - columnOffset - 1;
        for (String name : names.subList(columnOffset, names.size())) {
            boolean isRowNames =
                    present && columns.isEmpty() && INDEX_NAME.matcher(name).matches();
            targetIndex = name.isEmpty() ? targetIndex : columns.size();
            columns.add(new ColumnHeader(name, isRowNames ? DeclaredType.ROW_NAMES : DeclaredType.UNDECLARED));
        }
        List<String> notes = new ArrayList<>(otherNotes);
        if (titleRowCount > 0) {
            notes.add(describeTitleRows(sample.getRows().get(titleRowCount)));
        }
        return new FileSchema(
                description,
                columns,
                present,
                unnamedLabelIndex >= 0 ? unnamedLabelIndex : targetIndex,
                FileSchema.RowStructure.TABLE,
                notes,
                detectedOptions);
    }

    private static void checkRows(List<RecordBuffer> rows, DataFile source) {
        String file = source.getLocation();
        if (rows.isEmpty()) {
            throw new InputException(file + ":1", "is empty; check that it is the right file");
        }
        for (RecordBuffer row : rows) {
            SizeLimits.checkColumnCount(row.getFieldCount(), row.getLocation(file));
            if (!source.hasExplicitFormat()
                    && row.countNonEmptyFields() == 1
                    && row.getText(0).equalsIgnoreCase("@data")) {
                throw new InputException(
                        row.getLocation(file),
                        "\"@data\" ends the declarations of an ARFF, KEEL or .ts file, but this file is read as a plain table;"
                                + " set format to arff or ts, or remove the declarations");
            }
        }
        OrangeHeader.checkAbsent(rows, file);
    }

    private void checkNoSecondHeader() {
        if (!present || getDataRows().isEmpty()) {
            return;
        }
        RecordBuffer row = getDataRows().getFirst();
        if (sample.countNumbers(row) == 0 && sample.countTexts(row) > 1) {
            throw new InputException(
                    getLocation(row),
                    "has text where the rows below have numbers, like a row of units or a second header; remove it");
        }
    }

    private int countLeadingEmptyColumns() {
        return (int) IntStream.range(0, names.size() - 1)
                .takeWhile(column ->
                        names.get(column).isEmpty() && getDataRows().stream().allMatch(row -> row.isEmpty(column)))
                .count();
    }

    private List<String> parseNames(RecordBuffer header) {
        int width = sample.getWidth();
        List<RecordBuffer> body = TableSample.getBody(sample.getRows());
        List<String> fields = sample.stripCommentPrefix(header);
        // A delimiter at the end of every line adds an empty field, which is not a name.
        boolean hasTrailingDelimiter = fields.size() == width
                && fields.getLast().isEmpty()
                && body.stream().allMatch(row -> row.getFieldCount() == width + 1);
        int nameCount = sample.isRagged() ? width : fields.size() - (hasTrailingDelimiter ? 1 : 0);
        while (!fields.isEmpty() && fields.getLast().isEmpty()) {
            fields.removeLast();
        }
        if (nameCount == width - 1 && isFirstColumnDistinct()) {
            // R's write.table writes no header field above the row names.
            fields.addFirst("");
        } else if (nameCount == width - 1
                && body.stream().allMatch(row -> row.getFieldCount() >= width)
                && body.stream().anyMatch(row -> row.getUsedFieldCount() == width)) {
            unnamedLabelIndex = findUnnamedLabel(header);
            fields.addAll(Collections.nCopies(nameCount - fields.size(), ""));
            fields.add(unnamedLabelIndex, "label");
        }
        while (fields.size() < Math.min(width, nameCount)) {
            fields.add("");
        }
        return fields;
    }

    private boolean isFirstColumnDistinct() {
        return getDataRows().stream().map(row -> row.getText(0)).distinct().count()
                == getDataRows().size();
    }

    /** A header with one name too few names the inputs, if the only text column is the first or the last. */
    private int findUnnamedLabel(RecordBuffer header) {
        int lastColumn = sample.getWidth() - 1;
        int column = sample.isTextColumn(0) ? 0 : lastColumn;
        if (sample.getNumericColumnCount() != lastColumn || !sample.isTextColumn(column)) {
            throw new InputException(
                    getLocation(header),
                    "the header has " + lastColumn + " names, but the rows have " + sample.getWidth()
                            + " cells; add the missing name");
        }
        return column;
    }
}
