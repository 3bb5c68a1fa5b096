package org.plastigrid.data.read.format;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Detects the delimiter and the decimal separator of delimited text from its first lines. */
final class CsvDialectDetector {
    /** In order of preference on a tie. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',', ' ');

    /** A comma before exactly three digits may be a thousands separator. */
    private static final Pattern GROUPED_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    /**
     * How well a delimiter splits the first rows.
     *
     * @param fieldCount the modal field count
     * @param regularity the fraction of the body's rows that have {@code fieldCount} fields
     * @param irregularRowCount the number of all rows, titles included, that do not
     * @param numbersPerRow the mean number of numeric fields in the body's rows
     */
    private record DelimiterScore(
            char delimiter, int fieldCount, double regularity, long irregularRowCount, double numbersPerRow) {
        private static final DelimiterScore DEFAULT = new DelimiterScore(',', 0, 0, 0, 0);
        private static final double HIGH_REGULARITY = 0.9;
        private static final double REGULARITY_TOLERANCE = 0.2;

        boolean isBetterThan(DelimiterScore other) {
            // Spaces also occur inside fields, so they must yield mostly numbers to replace a regular delimiter.
            if (delimiter == ' ' && other.regularity > HIGH_REGULARITY && 2 * numbersPerRow <= fieldCount) {
                return false;
            }
            if (other.regularity == 0 || Math.abs(regularity - other.regularity) > REGULARITY_TOLERANCE) {
                return regularity > other.regularity;
            }
            if (Math.abs(numbersPerRow - other.numbersPerRow) <= 1 && irregularRowCount != other.irregularRowCount) {
                return irregularRowCount < other.irregularRowCount;
            }
            return numbersPerRow > other.numbersPerRow;
        }
    }

    private CsvDialectDetector() {}

    /** A comma if no candidate splits the rows. */
    static char detectDelimiter(ValidatingReader text) throws IOException {
        DelimiterScore best = DelimiterScore.DEFAULT;
        for (char delimiter : DELIMITERS) {
            if (text.getHead().indexOf(delimiter) >= 0) {
                DelimiterScore score = scoreDelimiter(delimiter, splitHead(text, delimiter));
                best = score.isBetterThan(best) ? score : best;
            }
        }
        return best.delimiter();
    }

    private static List<RecordBuffer> splitHead(ValidatingReader text, char delimiter) throws IOException {
        List<RecordBuffer> rows = new ArrayList<>();
        try (RecordSource records = DelimitedFormat.openRecords(new StringReader(text.getHead()), text, delimiter)) {
            for (RecordBuffer row = records.next();
                    row != null && rows.size() < TableSample.MAX_ROW_COUNT;
                    row = records.next()) {
                rows.add(row.copy());
            }
        } catch (InputException _) {
            // The quotes are invalid for this delimiter, or the head ends inside them. The earlier rows are scored.
            return rows;
        }
        return rows;
    }

    private static DelimiterScore scoreDelimiter(char delimiter, List<RecordBuffer> rows) {
        int fieldCount = TableSample.findModalFieldCount(rows);
        if (fieldCount < 2) {
            return DelimiterScore.DEFAULT;
        }
        List<RecordBuffer> body = TableSample.getBody(rows);
        return new DelimiterScore(
                delimiter,
                fieldCount,
                (double) body.stream()
                                .filter(row -> row.getFieldCount() == fieldCount)
                                .count()
                        / body.size(),
                rows.stream().filter(row -> row.getFieldCount() != fieldCount).count(),
                body.stream().mapToInt(RecordBuffer::countNumbers).average().orElse(0));
    }

    /** A comma only if commas outnumber points, and one cannot be a thousands separator. Empty if neither occurs. */
    static Optional<Character> detectDecimalSeparator(List<RecordBuffer> rows) {
        int commaCount = 0;
        int pointCount = 0;
        boolean hasUnambiguousComma = false;
        for (RecordBuffer row : rows) {
            for (int field = 0; field < row.getFieldCount(); field++) {
                boolean validWithPoint = !Double.isNaN(row.getNumber(field, '.'));
                boolean validWithComma = !Double.isNaN(row.getNumber(field, ','));
                if (validWithPoint && !validWithComma) {
                    pointCount++;
                } else if (validWithComma && !validWithPoint) {
                    commaCount++;
                    hasUnambiguousComma = hasUnambiguousComma || !mayGroupThousands(row.getText(field));
                }
            }
        }
        return commaCount + pointCount == 0
                ? Optional.empty()
                : Optional.of(hasUnambiguousComma && commaCount > pointCount ? ',' : '.');
    }

    static boolean mayGroupThousands(String number) {
        return GROUPED_THOUSANDS.matcher(number).matches();
    }
}
