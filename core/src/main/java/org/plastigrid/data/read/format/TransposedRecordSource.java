package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;

/** The columns of a table as rows. It buffers the whole table. A row's line number is its column's position. */
final class TransposedRecordSource implements RecordSource {
    /** The offset of a cell's text, and its value in the table that is built while the text is in memory. */
    private static final int BYTES_PER_CELL = Integer.BYTES + Double.BYTES;

    private final List<RecordBuffer> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final RecordBuffer column = new RecordBuffer();
    private int columnCount;
    private int columnIndex;

    /**
     * Reads and closes {@code source}.
     *
     * @param ragged whether rows end at their last non-empty field, as in a spreadsheet
     */
    TransposedRecordSource(RecordSource source, DataFile dataFile, boolean ragged) throws IOException {
        String file = dataFile.getLocation();
        long bytes = 0;
        try (source) {
            for (RecordBuffer row = source.next(); row != null; row = source.next()) {
                columnCount = Math.max(columnCount, row.getUsedFieldCount());
                bytes += (long) Character.BYTES * row.getCharacterCount() + (long) BYTES_PER_CELL * row.getFieldCount();
                SizeLimits.checkColumnCount(rows.size() + 1L, row.getLocation(file) + " (transposed)");
                SizeLimits.checkSize(columnCount, rows.size() + 1, row.getLocation(file));
                SizeLimits.checkMemory(bytes, dataFile.getMemoryBudget(), row.getLocation(file));
                rows.add(row.copy());
            }
        }
        int fieldCount = TableSample.findModalFieldCount(rows);
        int titleCount = (int) rows.stream()
                .takeWhile(row -> isTitle(row, ragged ? 0 : fieldCount))
                .count();
        if (titleCount > 0 && titleCount < rows.size()) {
            rows.subList(0, titleCount).clear();
            notes.add(TableHeader.describeTitleRows(rows.getFirst()));
        }
        if (!ragged && !rows.isEmpty()) {
            alignRows(fieldCount, file);
        }
        column.setFile(file + " (transposed)");
    }

    private static boolean isTitle(RecordBuffer row, int fieldCount) {
        int numberCount = row.countNumbers();
        return (fieldCount != 1 && row.countNonEmptyFields() == 1 && numberCount == 0)
                || (row.getFieldCount() < fieldCount - 1 && !row.isNumber(0) && numberCount <= 1);
    }

    private void alignRows(int fieldCount, String file) {
        RecordBuffer first = rows.getFirst();
        if (first.getFieldCount() == fieldCount - 1 && first.countNumbers() == 0) {
            // R's write.table writes no header field above the row names.
            RecordBuffer padded = new RecordBuffer();
            padded.reset(first.getLineNumber());
            padded.addField("");
            first.getFields().forEach(padded::addField);
            rows.set(0, padded);
        }
        int usedFieldCount = rows.stream()
                .filter(row -> row.getFieldCount() == fieldCount)
                .mapToInt(RecordBuffer::getUsedFieldCount)
                .max()
                .orElse(0);
        if (fieldCount == 1 && rows.getLast().getLineNumber() - first.getLineNumber() >= rows.size()) {
            throw new InputException(
                    file,
                    "has one sample under transpose, so a blank line could be a missing cell or no cell; write NA there, or remove the line");
        }
        for (RecordBuffer row : rows) {
            if (row.getFieldCount() < usedFieldCount || row.getUsedFieldCount() > fieldCount) {
                throw new InputException(
                        row.getLocation(file),
                        "has " + row.getFieldCount() + " cells, but the other lines have " + fieldCount
                                + ", one for each sample under transpose; correct or remove this line");
            }
        }
    }

    List<String> getNotes() {
        return notes;
    }

    @Override
    public @Nullable RecordBuffer next() {
        while (columnIndex < columnCount) {
            column.reset(columnIndex + 1L);
            for (RecordBuffer row : rows) {
                column.addField(row.getText(columnIndex));
            }
            columnIndex++;
            if (!column.isBlank()) {
                return column;
            }
        }
        return null;
    }

    @Override
    public void close() {
        rows.clear();
    }
}
