package org.plastigrid.data.read;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The canonical spelling and order of labels, so that neither depends on the program that saved the file. */
public final class Labels {
    private static final int MIN_DIGIT_COUNT = 15;
    private static final int MAX_DIGIT_COUNT = 17;

    private Labels() {}

    /** Normalises a label: {@code 1}, {@code 1.0} and {@code +1} are one label, as are {@code TRUE} and {@code True}. */
    public static String of(String text) {
        double number = NumberParser.parse(text);
        if (isInExactIntegerRange(number)) {
            return of(number);
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return text.toLowerCase(Locale.ROOT);
        }
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00a0', ' ');
    }

    /**
     * The plain decimal of at most 15, 16 or 17 digits that parses to {@code number}. Labels enter the fingerprint, so
     * {@link Double#toString} cannot replace this: it rounds a tie in the last digit to even instead of up.
     */
    public static String of(double number) {
        if (isInExactIntegerRange(number) && number == Math.rint(number)) {
            return Long.toString((long) number);
        }
        BigDecimal rounded = BigDecimal.ZERO;
        for (int digitCount = MIN_DIGIT_COUNT;
                digitCount <= MAX_DIGIT_COUNT && rounded.doubleValue() != number;
                digitCount++) {
            rounded = new BigDecimal(number, new MathContext(digitCount));
        }
        return rounded.stripTrailingZeros().toPlainString();
    }

    /** Whether consecutive integers of this magnitude are distinct doubles. False for NaN. */
    public static boolean isInExactIntegerRange(double number) {
        return Math.abs(number) < 0x1p53;
    }

    /** Numbers by value, and then text by character code. */
    public static List<String> sortLabels(Collection<String> labels) {
        record SortKey(double number, String label) {}
        return labels.stream()
                .map(label -> new SortKey(NumberParser.parse(label), label))
                .sorted(Comparator.comparingDouble(SortKey::number).thenComparing(SortKey::label))
                .map(SortKey::label)
                .toList();
    }
}
