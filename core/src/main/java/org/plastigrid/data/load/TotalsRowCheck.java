package org.plastigrid.data.load;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.plastigrid.data.Column;
import org.plastigrid.data.DisplayFormats;
import org.plastigrid.input.InputException;

/** Rejects a last row that aggregates the others, as in many spreadsheets. It would be trained on as an outlier. */
final class TotalsRowCheck {
    private static final Pattern LABEL = Pattern.compile("(?i)(grand )?(totals?|sum|mean|average):?");
    private static final int MIN_ROWS = 6;
    private static final int MIN_SUM_COLUMNS = 2;
    private static final double RELATIVE_TOLERANCE = 1e-4;

    private TotalsRowCheck() {}

    /**
     * A table of numbers has no cell for a label, so an unlabelled row is checked by its sums.
     *
     * @param label the first cell of the last row, if its text occurs in no other row
     */
    static void rejectTotalsRow(List<Column> columns, Optional<String> label, String location) {
        if (label.filter(LABEL.asMatchPredicate()).isPresent()) {
            throw createError(location, "it is labelled \"" + label.get() + "\"");
        }
        List<Column> candidates = columns.stream()
                .filter(column -> column instanceof Column.Numeric
                        && column.getRowCount() >= MIN_ROWS
                        && !column.isMissing(column.getRowCount() - 1))
                .toList();
        List<String> sumColumns = candidates.stream()
                .filter(column -> endsInSum(column.asNumbers()))
                .map(Column::name)
                .toList();
        if (sumColumns.size() >= MIN_SUM_COLUMNS && 2 * sumColumns.size() >= candidates.size()) {
            throw createError(location, "it holds the sums of " + DisplayFormats.formatNames(sumColumns));
        }
    }

    private static InputException createError(String location, String evidence) {
        return new InputException(
                location,
                "the last row is a total or an average of the rows above it (" + evidence
                        + "); remove it, or move it to another line if it is a sample");
    }

    private static boolean endsInSum(double[] values) {
        double last = values[values.length - 1];
        double sum = 0;
        for (int row = 0; row < values.length - 1; row++) {
            if (Math.abs(values[row]) >= Math.abs(last)) {
                return false;
            }
            sum += Double.isNaN(values[row]) ? 0 : values[row];
        }
        return Math.abs(sum - last) <= RELATIVE_TOLERANCE * Math.abs(last);
    }
}
