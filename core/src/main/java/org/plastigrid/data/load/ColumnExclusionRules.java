package org.plastigrid.data.load;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnBuilder;
import org.plastigrid.data.TextPatterns;
import org.plastigrid.data.read.FileSchema;

/** Detects identifiers, dates and empty columns, which are inputs only if the study requests them. */
final class ColumnExclusionRules {
    static final String EMPTY = "empty";
    static final String ROW_NUMBER = "a running number";
    private static final String DATES = "dates";

    private static final Pattern IDENTIFIER_NAME =
            Pattern.compile("(?i:id|uuid|row ?names?|.*[ _.-]id|id[ _.-].*)|.*[a-z]I[dD]");
    private static final int MIN_ROWS = 8;
    private static final int MIN_ROWS_TO_SUSPECT = 50;
    private static final double MIN_DISTINCT_FRACTION = 0.9;

    private ColumnExclusionRules() {}

    static boolean isNamedAsIdentifier(FileSchema.ColumnHeader header) {
        return header.type() != FileSchema.DeclaredType.CATEGORICAL
                && IDENTIFIER_NAME.matcher(header.name()).matches();
    }

    /** Fractions indicate a measurement despite the name, such as the descriptor piID or a pipe's inner diameter. */
    static boolean isIdentifier(FileSchema.ColumnHeader header, ColumnBuilder builder) {
        return isNamedAsIdentifier(header)
                && (builder.isAbandoned()
                        || !builder.hasFraction()
                        || (builder.isText() && !FailedValues.isNumericColumn(builder)));
    }

    /** The reason to exclude a column before its type is inferred, if there is one. */
    static Optional<String> findReasonInCells(FileSchema.ColumnHeader header, ColumnBuilder builder) {
        if (isIdentifier(header, builder)) {
            return Optional.of("named as an identifier");
        }
        if (builder.isEmpty()) {
            return Optional.of(EMPTY);
        }
        return builder.getTextCellCount() > builder.getNumberCellCount() && TextPatterns.areDates(builder.getTexts())
                ? Optional.of(DATES)
                : Optional.empty();
    }

    /**
     * The reason to exclude a typed column, if there is one.
     *
     * @param isFirstColumn in the first column, a row number is also detected after the rows were shuffled
     */
    static Optional<String> findReasonInValues(Column column, boolean isFirstColumn) {
        return switch (column) {
            case Column.Categorical labels
            when isNearlyUnique(labels) -> Optional.of("text that differs in nearly every row");
            case Column.Numeric numbers when NumericDates.matches(numbers) -> Optional.of(DATES);
            case Column.Numeric numbers when isRowNumber(numbers.values(), isFirstColumn) -> Optional.of(ROW_NUMBER);
            default -> Optional.empty();
        };
    }

    /**
     * Whether the column holds integers that rarely repeat. They could be measurements, so this alone excludes nothing.
     */
    static boolean resemblesIdentifier(Column column) {
        if (!(column instanceof Column.Numeric numbers)
                || column.getRowCount() < MIN_ROWS_TO_SUSPECT
                || !areIntegers(numbers.values())) {
            return false;
        }
        double[] sorted = copySorted(numbers.values());
        long changeCount = IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] != sorted[i - 1])
                .count();
        return changeCount >= MIN_DISTINCT_FRACTION * sorted.length;
    }

    /** Whether {@code values} are monotonic in either direction. NaN is skipped. */
    static boolean isSorted(double[] values) {
        double[] present =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        return IntStream.range(1, present.length).allMatch(i -> present[i] >= present[i - 1])
                || IntStream.range(1, present.length).allMatch(i -> present[i] <= present[i - 1]);
    }

    private static boolean isNearlyUnique(Column.Categorical labels) {
        int presentCount = Arrays.stream(labels.countLevels()).sum();
        return presentCount >= MIN_ROWS && labels.levels().size() >= MIN_DISTINCT_FRACTION * presentCount;
    }

    private static boolean isRowNumber(double[] values, boolean mayBeShuffled) {
        return values.length >= MIN_ROWS
                && areIntegers(values)
                && (areConsecutive(values) || (mayBeShuffled && areConsecutive(copySorted(values))));
    }

    private static boolean areIntegers(double[] values) {
        return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    }

    private static boolean areConsecutive(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] == values[i - 1] + 1);
    }

    private static double[] copySorted(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted;
    }
}
