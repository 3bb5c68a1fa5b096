package org.plastigrid.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Formats column names, labels and numbers for notes and error messages. */
public final class DisplayFormats {
    private static final int MAX_LISTED_NAMES = 6;
    private static final int MAX_NAME_LENGTH = 24;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{fffe}\\x{feff}]");

    private DisplayFormats() {}

    /** The first few {@code names}, quoted and truncated, followed by the count of the others. */
    public static String formatNames(List<String> names) {
        String suffix = names.size() > MAX_LISTED_NAMES ? " and " + (names.size() - MAX_LISTED_NAMES) + " more" : "";
        return names.stream()
                .limit(MAX_LISTED_NAMES)
                .map(name -> "\"" + truncateText(name, MAX_NAME_LENGTH) + "\"")
                .collect(Collectors.joining(", ", "", suffix));
    }

    /** Replaces each control character and line separator by a space, so that a file cannot control the terminal. */
    public static String replaceUnprintable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    /** Rounds to {@code significantDigits} and drops trailing zeros. Only extreme magnitudes get an exponent. */
    public static String formatNumber(double value, int significantDigits) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(significantDigits)).stripTrailingZeros();
        return Math.abs(rounded.scale()) < 12 ? rounded.toPlainString() : rounded.toString();
    }

    static String truncateText(String text, int maxLength) {
        return text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
    }
}
