package org.plastigrid.data.load;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.data.ColumnBuilder;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.input.InputException;

/** Detects a table that has its samples in columns, as MATLAB's neural network functions expect. */
final class OrientationCheck {
    private static final int MIN_COLUMNS = 10;
    private static final int MAX_CLASSES = 10;
    private static final int MAX_EXAMINED_ROWS = 10;
    private static final int MAX_ROWS_FOR_NOTE = 20;
    private static final String HINT =
            "set data.transpose to true if each column is a sample, or to false if each row is";

    private OrientationCheck() {}

    /**
     * Rejects a wide table whose header, first row or last row holds class labels. Returns a note where only the
     * shape suggests a transposed table.
     *
     * @param hasColumnNames whether the file has a header
     */
    static Optional<String> checkShape(
            List<ColumnBuilder> columns, int rowCount, boolean hasColumnNames, String location) {
        if (columns.size() < Math.max(MIN_COLUMNS, 2L * rowCount)) {
            return Optional.empty();
        }
        String shape = "the table may be transposed: it has %d %s and %d columns"
                .formatted(rowCount, rowCount == 1 ? "row" : "rows", columns.size());
        // The first column may name the variables.
        List<ColumnBuilder> samples = columns.subList(1, columns.size());
        int examinedCount = Math.min(rowCount, MAX_EXAMINED_ROWS);
        long variedCount = IntStream.range(0, examinedCount)
                .filter(row -> 3 * formatRow(samples, row).stream().distinct().count() > samples.size())
                .count();
        if (2 * variedCount >= examinedCount) {
            // FileSchema appends the position to a repeated name.
            List<String> header = samples.stream()
                    .map(builder -> builder.getName().replaceFirst("_" + (builder.getFileIndex() + 1) + "$", ""))
                    .toList();
            if (hasColumnNames && areClassLabels(header)) {
                throw createError(location, shape, "header");
            }
            if (areClassLabels(formatRow(samples, rowCount - 1))) {
                throw createError(location, shape, "last row");
            }
            if (areClassLabels(formatRow(samples, 0))) {
                throw createError(location, shape, "first row");
            }
        }
        return rowCount <= MAX_ROWS_FOR_NOTE && !hasColumnNames ? Optional.of(shape + "; " + HINT) : Optional.empty();
    }

    private static InputException createError(String location, String shape, String labelRow) {
        return new InputException(location, shape + ", and its " + labelRow + " looks like class labels; " + HINT);
    }

    private static List<String> formatRow(List<ColumnBuilder> columns, int row) {
        return columns.stream().map(builder -> builder.formatCell(row)).toList();
    }

    /** Whether the cells hold a few distinct texts or integers, each of them repeated. */
    private static boolean areClassLabels(List<String> cells) {
        Map<String, Long> counts = cells.stream().collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
        return counts.size() >= 2
                && counts.size() <= Math.min(MAX_CLASSES, cells.size() / 3)
                && !counts.containsKey("")
                && counts.values().stream().allMatch(count -> count > 1)
                && counts.keySet().stream()
                        .mapToDouble(NumberParser::parse)
                        .noneMatch(number -> Math.abs(number % 1) > 0);
    }
}
