package org.plastigrid.data.read.format;

import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.input.InputException;

/** Classifies the leading rows of a {@link TableSample} as titles, header or data. */
final class HeaderDetector {
    /** A monotonic row of this many numbers is not assumed to be data. */
    private static final int MIN_CERTAIN_AXIS_LENGTH = 8;

    private static final int MIN_AXIS_LENGTH = 3;

    private final TableSample sample;
    private final List<RecordBuffer> rows;
    private final int width;
    private final String file;

    HeaderDetector(TableSample sample, String file) {
        this.sample = sample;
        this.file = file;
        rows = sample.getRows();
        width = sample.getWidth();
    }

    /** The index of the only row that can be the header: the first that best fits the width, at or above the data. */
    int findCandidateIndex() {
        boolean hasNumericColumns = sample.getNumericColumnCount() > 0;
        int bestIndex = 0;
        for (int index = 0; index < rows.size() - 1; index++) {
            RecordBuffer row = rows.get(index);
            RecordBuffer best = rows.get(bestIndex);
            boolean isLastCandidate = hasNumericColumns ? !precedesData(row) : 2 * row.countNonEmptyFields() > width;
            // The first row with numbers is a candidate only if no row above it fits.
            boolean isBestAdequate = hasNumericColumns && computeWidthMismatch(best) <= width / 2;
            if (isComment(best)
                    || (computeWidthMismatch(row) < computeWidthMismatch(best)
                            && !(isLastCandidate && isBestAdequate))) {
                bestIndex = index;
            }
            if (isLastCandidate) {
                break;
            }
        }
        return bestIndex;
    }

    /** The number of title rows above a table that has no header. */
    int countTitleRows() {
        return (int)
                rows.stream().limit(rows.size() - 1).takeWhile(this::isTitle).count();
    }

    /** Throws an {@link InputException} if the row could be either a header or data. */
    boolean isHeader(int index) {
        RecordBuffer row = rows.get(index);
        List<RecordBuffer> rowsBelow = rows.subList(index + 1, rows.size());
        if (isComment(row)
                || (2 * row.countNonEmptyFields() < width && !row.isEmpty(0))
                || (!sample.isRagged() && row.getFieldCount() < width - 1 && isTitle(row))) {
            return false;
        }
        int numberCount = sample.countNumbers(row);
        int textCount = sample.countTexts(row);
        if (textCount > numberCount) {
            return true;
        }
        if (numberCount == 0) {
            return isHeaderOfTextColumns(row, rowsBelow);
        }
        if (isAxis(row, rowsBelow)) {
            return isNumericHeader(row, rowsBelow);
        }
        if (textCount > 0) {
            throw createAmbiguityError(row);
        }
        return false;
    }

    /** The names of a header do not recur in their columns. */
    private boolean isHeaderOfTextColumns(RecordBuffer row, List<RecordBuffer> rowsBelow) {
        long recurringCount = IntStream.range(0, row.getFieldCount())
                .filter(column -> occursIn(rowsBelow, row, column))
                .count();
        if (recurringCount > 0 && 2 * recurringCount <= row.countNonEmptyFields()) {
            throw createAmbiguityError(row);
        }
        return recurringCount == 0
                && (sample.getNumericColumnCount() == 0 || row.countNonEmptyFields() >= width - 1)
                && IntStream.range(0, row.getFieldCount()).anyMatch(column -> sample.isText(row, column));
    }

    /** Numeric column names, such as wavelengths, are monotonic, and fewer than a fifth of the data rows are. */
    private boolean isAxis(RecordBuffer row, List<RecordBuffer> rowsBelow) {
        return sample.countNumbers(row) >= MIN_AXIS_LENGTH
                && isMonotonic(row)
                && 5 * rowsBelow.stream().filter(HeaderDetector::isMonotonic).count() < rowsBelow.size();
    }

    /** An axis is a header if it also has a name, or an empty field above row names. */
    private boolean isNumericHeader(RecordBuffer row, List<RecordBuffer> rowsBelow) {
        boolean isLong = sample.countNumbers(row) >= MIN_CERTAIN_AXIS_LENGTH;
        boolean hasText = sample.countTexts(row) > 0;
        boolean namesCategoricalColumn = IntStream.range(0, width)
                .anyMatch(column -> sample.isText(row, column)
                        && !occursIn(rowsBelow, row, column)
                        && occursIn(rowsBelow.subList(1, rowsBelow.size()), rowsBelow.getFirst(), column));
        if (namesCategoricalColumn) {
            return true;
        }
        if (!isLong && resemblesData(row, rowsBelow)) {
            if (hasText || row.isEmpty(0)) {
                throw createAmbiguityError(row);
            }
            return false;
        }
        if (hasText || (row.isEmpty(0) && rowsBelow.stream().noneMatch(other -> other.isEmpty(0)))) {
            return true;
        }
        // The default header of pandas is 0, 1, 2 and so on.
        if (isLong || IntStream.range(0, width).allMatch(column -> row.getNumber(column, '.') == column)) {
            throw createAmbiguityError(row);
        }
        return false;
    }

    /** Whether the row has a fraction, and each of its numbers is within the range of its column. */
    private boolean resemblesData(RecordBuffer row, List<RecordBuffer> rowsBelow) {
        boolean hasFraction = false;
        for (int column : sample.streamNumericColumns().filter(row::isNumber).toArray()) {
            double value = row.getNumberWithAnySeparator(column);
            if (rowsBelow.stream().noneMatch(other -> other.getNumberWithAnySeparator(column) <= value)
                    || rowsBelow.stream().noneMatch(other -> other.getNumberWithAnySeparator(column) >= value)) {
                return false;
            }
            hasFraction |= value != Math.rint(value);
        }
        return hasFraction;
    }

    private boolean precedesData(RecordBuffer row) {
        int numberCount = sample.countNumbers(row);
        return sample.countTexts(row) > numberCount
                || (startsWithText(row) && 2 * row.countNonEmptyFields() <= width && numberCount <= 1)
                || isComment(row);
    }

    /** How many names the row has too many or too few. An empty first field counts as the name of the row names. */
    private int computeWidthMismatch(RecordBuffer row) {
        int emptyCount = row.getFieldCount() - row.countNonEmptyFields();
        int nameCount = row.isEmpty(0)
                ? row.countNonEmptyFields() + 1
                : sample.stripCommentPrefix(row).size() - emptyCount;
        return Math.abs(width - nameCount);
    }

    /** A comment with one field for each column is not included: NumPy writes its header that way. */
    private boolean isComment(RecordBuffer row) {
        return row.getText(0).startsWith("#")
                && sample.isText(row, 0)
                && sample.stripCommentPrefix(row).size() != width;
    }

    private boolean isTitle(RecordBuffer row) {
        return isComment(row)
                || (startsWithText(row)
                        && sample.countNumbers(row) <= (row.getFieldCount() < width - 1 ? 1 : 0)
                        && (row.getFieldCount() != width || row.countNonEmptyFields() == 1)
                        && row.countNonEmptyFields() != width);
    }

    private boolean startsWithText(RecordBuffer row) {
        long firstNonEmpty =
                IntStream.range(0, row.getFieldCount()).takeWhile(row::isEmpty).count();
        return sample.isText(row, (int) firstNonEmpty);
    }

    private static boolean isMonotonic(RecordBuffer row) {
        double[] values = IntStream.range(0, row.getFieldCount())
                .filter(row::isNumber)
                .mapToDouble(row::getNumberWithAnySeparator)
                .toArray();
        return IntStream.range(1, values.length)
                .allMatch(i -> (values[i] - values[i - 1]) * (values[1] - values[0]) > 0);
    }

    private static boolean occursIn(List<RecordBuffer> otherRows, RecordBuffer row, int column) {
        String text = row.getText(column);
        return !text.isEmpty()
                && otherRows.stream().anyMatch(other -> other.getText(column).equals(text));
    }

    private InputException createAmbiguityError(RecordBuffer row) {
        String alternative = sample.streamNumericColumns()
                .filter(column -> sample.isText(row, column))
                .mapToObj(column -> ", or is \"" + row.getText(column) + "\" text in a numeric column")
                .findFirst()
                .orElse(" or a row of data");
        return new InputException(
                row.getLocation(file),
                "is this line a header" + alternative + "? Set \"header: true\" or \"header: false\" under data");
    }
}
