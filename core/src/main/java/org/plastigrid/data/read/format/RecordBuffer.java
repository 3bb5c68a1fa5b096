package org.plastigrid.data.read.format;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.NumberParser;

/** The trimmed fields of one record. A {@link RecordSource} reuses one buffer for all its records. */
final class RecordBuffer {
    private char[] characters = new char[64];

    /** Field {@code i} is the characters from {@code ends[i]} to {@code ends[i + 1]}. */
    private int[] ends = new int[8];

    private int fieldCount;
    private long lineNumber;
    private @Nullable String file;

    /** Clears the fields, for the record that starts on this line. */
    void reset(long startLineNumber) {
        lineNumber = startLineNumber;
        fieldCount = 0;
    }

    long getLineNumber() {
        return lineNumber;
    }

    /** Overrides the file in {@link #getLocation}, as for a record of a part file. */
    void setFile(String file) {
        this.file = file;
    }

    /** The file and line, for messages. */
    String getLocation(String tableFile) {
        return (file == null ? tableFile : file) + ":" + lineNumber;
    }

    int getFieldCount() {
        return fieldCount;
    }

    int getCharacterCount() {
        return ends[fieldCount];
    }

    void addField(String field) {
        addField(field.toCharArray(), 0, field.length());
    }

    void addField(char[] source, int from, int to) {
        while (from < to && isSpace(source[from])) {
            from++;
        }
        while (from < to && isSpace(source[to - 1])) {
            to--;
        }
        int start = ends[fieldCount];
        if (start + to - from > characters.length) {
            characters = Arrays.copyOf(characters, 2 * (start + to - from));
        }
        if (fieldCount + 1 == ends.length) {
            ends = Arrays.copyOf(ends, 2 * ends.length);
        }
        System.arraycopy(source, from, characters, start, to - from);
        ends[++fieldCount] = start + to - from;
    }

    /** A field after the last is empty. */
    boolean isEmpty(int field) {
        return getLength(field) == 0;
    }

    boolean isBlank() {
        return ends[fieldCount] == 0;
    }

    String getText(int field) {
        return isEmpty(field) ? "" : new String(characters, ends[field], ends[field + 1] - ends[field]);
    }

    double getNumber(int field, char decimalSeparator) {
        return field >= fieldCount
                ? Double.NaN
                : NumberParser.parse(characters, ends[field], ends[field + 1], decimalSeparator);
    }

    /** Parses a substring of a field, with a decimal point. */
    double getNumber(int field, int from, int to) {
        return NumberParser.parse(characters, ends[field] + from, ends[field] + to, '.');
    }

    int getLength(int field) {
        return field >= fieldCount ? 0 : ends[field + 1] - ends[field];
    }

    /** The first index of {@code character} in a field, or -1. */
    int indexOf(int field, char character) {
        for (int i = 0; i < getLength(field); i++) {
            if (characters[ends[field] + i] == character) {
                return i;
            }
        }
        return -1;
    }

    /** Parses a field with a decimal point, or else with a decimal comma. */
    double getNumberWithAnySeparator(int field) {
        double number = getNumber(field, '.');
        return Double.isNaN(number) ? getNumber(field, ',') : number;
    }

    boolean isNumber(int field) {
        return !Double.isNaN(getNumberWithAnySeparator(field));
    }

    int countNumbers() {
        return (int) IntStream.range(0, fieldCount).filter(this::isNumber).count();
    }

    /** The field count without trailing empty fields. */
    int getUsedFieldCount() {
        int usedCount = fieldCount;
        while (usedCount > 0 && isEmpty(usedCount - 1)) {
            usedCount--;
        }
        return usedCount;
    }

    int countNonEmptyFields() {
        int nonEmptyCount = 0;
        for (int field = 0; field < fieldCount; field++) {
            nonEmptyCount += isEmpty(field) ? 0 : 1;
        }
        return nonEmptyCount;
    }

    void removeEmptyFields() {
        int retainedCount = 0;
        for (int field = 1; field <= fieldCount; field++) {
            if (ends[field] > ends[retainedCount]) {
                ends[++retainedCount] = ends[field];
            }
        }
        fieldCount = retainedCount;
    }

    List<String> getFields() {
        return IntStream.range(0, fieldCount).mapToObj(this::getText).toList();
    }

    RecordBuffer copy() {
        RecordBuffer copy = new RecordBuffer();
        copy.characters = Arrays.copyOf(characters, ends[fieldCount]);
        copy.ends = Arrays.copyOf(ends, fieldCount + 2);
        copy.fieldCount = fieldCount;
        copy.lineNumber = lineNumber;
        copy.file = file;
        return copy;
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\ufeff'));
    }
}
