package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.plastigrid.data.read.MissingValueTokens;

/** The first rows of a table, with the width and the column types that they show. */
final class TableSample {
    static final int MAX_ROW_COUNT = 200;
    private static final int MAX_FIELD_COUNT = 500_000;
    private static final int CHARACTERS_PER_FIELD = 32;

    private final List<RecordBuffer> rows;
    private final boolean ragged;
    private final MissingValueTokens missingTokens;
    private final int width;
    private final BitSet numericColumns = new BitSet();
    private final BitSet textColumns = new BitSet();

    /** @param ragged whether rows end at their last non-empty field, as in a spreadsheet */
    TableSample(List<RecordBuffer> rows, boolean ragged, MissingValueTokens missingTokens) {
        this.rows = rows;
        this.ragged = ragged;
        this.missingTokens = missingTokens;
        int modalFieldCount = findModalFieldCount(rows);
        width = rows.stream()
                .skip(Math.min(1, rows.size() - 1))
                .filter(row -> ragged || row.getFieldCount() == modalFieldCount)
                .mapToInt(RecordBuffer::getUsedFieldCount)
                .max()
                .orElse(modalFieldCount);
        List<RecordBuffer> body = getBody(rows);
        for (int column = 0; column < width; column++) {
            int numbersMinusTexts = 0;
            for (RecordBuffer row : body) {
                numbersMinusTexts += row.isNumber(column) ? 1 : isText(row, column) ? -1 : 0;
            }
            numericColumns.set(column, numbersMinusTexts > 0);
            textColumns.set(column, numbersMinusTexts < 0);
        }
    }

    /** Consumes and copies the first rows of {@code records}; fewer than {@link #MAX_ROW_COUNT} if they are long. */
    static List<RecordBuffer> readRows(RecordSource records) throws IOException {
        List<RecordBuffer> rows = new ArrayList<>();
        long fieldCount = 0;
        while (rows.size() < MAX_ROW_COUNT && fieldCount < MAX_FIELD_COUNT) {
            RecordBuffer row = records.next();
            if (row == null) {
                break;
            }
            rows.add(row.copy());
            fieldCount += Math.max(row.getFieldCount(), row.getCharacterCount() / CHARACTERS_PER_FIELD);
        }
        return rows;
    }

    /** The second half of {@code rows}, which is assumed to be below any titles and header. */
    static List<RecordBuffer> getBody(List<RecordBuffer> rows) {
        return rows.subList(rows.size() / 2, rows.size());
    }

    /** The most frequent field count in the body of {@code rows}; on a tie, the larger. */
    static int findModalFieldCount(List<RecordBuffer> rows) {
        Map<Integer, Integer> frequencies = new TreeMap<>(Comparator.reverseOrder());
        getBody(rows).forEach(row -> frequencies.merge(row.getFieldCount(), 1, Integer::sum));
        return frequencies.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    List<RecordBuffer> getRows() {
        return rows;
    }

    boolean isRagged() {
        return ragged;
    }

    /** The field count of a data row, without trailing fields that are always empty. */
    int getWidth() {
        return width;
    }

    /** The columns in whose body numbers outnumber text. */
    IntStream streamNumericColumns() {
        return numericColumns.stream();
    }

    int getNumericColumnCount() {
        return numericColumns.cardinality();
    }

    /** Whether text outnumbers numbers in the body of this column. */
    boolean isTextColumn(int column) {
        return textColumns.get(column);
    }

    /** Whether the field is neither a number nor missing. */
    boolean isText(RecordBuffer row, int column) {
        return !row.isNumber(column) && !missingTokens.contains(row.getText(column));
    }

    /** Counts in the numeric columns only. */
    int countNumbers(RecordBuffer row) {
        return (int) streamNumericColumns().filter(row::isNumber).count();
    }

    /** Counts in the numeric columns only. */
    int countTexts(RecordBuffer row) {
        return (int)
                streamNumericColumns().filter(column -> isText(row, column)).count();
    }

    /** The fields of {@code row}, without the {@code #} that NumPy writes before a header. */
    List<String> stripCommentPrefix(RecordBuffer row) {
        List<String> fields = new ArrayList<>(row.getFields());
        if (fields.getFirst().equals("#") && fields.size() > width) {
            fields.removeFirst();
        } else if (fields.getFirst().startsWith("# ")) {
            fields.set(0, fields.getFirst().substring(2));
        }
        return fields;
    }
}
