package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;

/**
 * Merges consecutive tabs in a record that has too many fields, but exactly one value for each column. A record with the
 * table's field count is never changed, so an empty field keeps its column.
 */
final class TabMergingRecordSource implements RecordSource {
    private final RecordSource records;
    private final String file;
    private final Iterator<RecordBuffer> sample;
    private final int fieldCount;

    /** One less than {@code fieldCount} if every line ends with a tab. */
    private final int columnCount;

    private boolean afterCompleteRow;
    private @Nullable String firstMergedRow;
    private @Nullable String firstIncompleteRow;

    TabMergingRecordSource(RecordSource records, String file) throws IOException {
        this.records = records;
        this.file = file;
        List<RecordBuffer> rows = TableSample.readRows(records);
        fieldCount = TableSample.findModalFieldCount(rows);
        boolean trailingTab = rows.stream().allMatch(row -> row.getUsedFieldCount() < row.getFieldCount());
        columnCount = trailingTab ? fieldCount - 1 : fieldCount;
        sample = rows.iterator();
    }

    @Override
    public @Nullable RecordBuffer next() throws IOException {
        RecordBuffer record = sample.hasNext() ? sample.next() : records.next();
        if (record == null) {
            return null;
        }
        int valueCount = record.countNonEmptyFields();
        if (valueCount == columnCount
                && record.getUsedFieldCount() > columnCount
                && record.getFieldCount() > fieldCount) {
            record.removeEmptyFields();
            firstMergedRow = firstMergedRow == null ? record.getLocation(file) : firstMergedRow;
        } else if (afterCompleteRow && valueCount < columnCount && record.getFieldCount() >= columnCount) {
            firstIncompleteRow = firstIncompleteRow == null ? record.getLocation(file) : firstIncompleteRow;
        }
        // A title or a header above the first complete row may have empty fields.
        afterCompleteRow |= valueCount == columnCount;
        if (firstMergedRow != null && firstIncompleteRow != null) {
            throw new InputException(
                    firstMergedRow,
                    "has more than the table's " + columnCount
                            + " cells, and its consecutive tabs are ambiguous, since " + firstIncompleteRow
                            + " has an empty cell; remove the extra tab or value");
        }
        return record;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
