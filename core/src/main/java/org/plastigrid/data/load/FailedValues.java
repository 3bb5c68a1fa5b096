package org.plastigrid.data.load;

import java.util.regex.Pattern;
import org.plastigrid.data.ColumnBuilder;

/** Recognises a numeric column in which a calculation failed for most rows, and wrote text instead of a value. */
final class FailedValues {
    /** A spreadsheet error, a non-finite number, or an error message. */
    private static final Pattern ERROR = Pattern.compile(
            "(?i)#[\\p{L}/0_]{2,15}[!?]|Err:\\d+|[+-]?(inf|infinity|\u221e|nan)|n\\.?[ad]\\.?"
                    + "|\\w*(error|exception)|(?=.*\\s).*(error|exception|failed|invalid|missing|empty sequence|by zero).*");

    /** With more distinct texts than this, an isolated fraction is more likely one of the labels. */
    private static final int MAX_TEXTS_BESIDE_FRACTIONS = 10;

    private FailedValues() {}

    /** Whether the column has numbers, and either they are fractional or all its texts are errors. */
    static boolean isNumericColumn(ColumnBuilder builder) {
        return builder.getNumberCellCount() > 0
                && (areAllErrors(builder)
                        || (builder.getTexts().size() <= MAX_TEXTS_BESIDE_FRACTIONS && builder.hasFraction()));
    }

    static boolean areAllErrors(ColumnBuilder builder) {
        return builder.getTexts().stream().allMatch(text -> ERROR.matcher(text).matches());
    }
}
