package org.plastigrid.data;

import java.util.List;
import java.util.regex.Pattern;

/** Classifies the text of cells that did not parse as numbers. */
public final class TextPatterns {
    private static final Pattern DATE = Pattern.compile(
            "(\\d{4}([-/.])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3(\\d\\d){1,2}|\\d\\d?[ -]\\p{L}{3,9}[ -](\\d\\d){1,2}"
                    + "|\\p{L}{3,9} \\d\\d?, \\d{4})([ T]\\d\\d?:.{2,30})?");

    /** As in 12,5 or $3 or 40 kg or (1.2) or <0.5. */
    private static final Pattern DECORATED_NUMBER =
            Pattern.compile("[^\\p{L}\\p{Nd}#]{0,3}\\p{Nd}[\\p{Nd}.,'\\h]{0,30}(?:[eE][+-]?\\d+)?[^\\p{Nd}]{0,8}[23]?");

    private static final Pattern SEPARATED_NUMBER = Pattern.compile("[+-]?\\d*[.,'\\h][\\d.,'\\h]*\\d");
    private static final Pattern FRACTION = Pattern.compile("\\d[.,]\\d");
    private static final int MAX_SAMPLE_SIZE = 200;
    private static final int MAX_NUMBERED_LABELS = 10;

    private TextPatterns() {}

    /** Whether the majority of the distinct {@code texts} are dates. */
    public static boolean areDates(List<String> texts) {
        return matchesMajority(texts, DATE);
    }

    /**
     * Whether the distinct {@code texts} are numbers with units or symbols, and not a few labels such as 1st and 2nd.
     */
    static boolean areDecoratedNumbers(List<String> texts) {
        return matchesMajority(texts, DECORATED_NUMBER)
                && !areDates(texts)
                && (texts.size() > MAX_NUMBERED_LABELS
                        || texts.stream()
                                .anyMatch(text -> FRACTION.matcher(text).find()));
    }

    /** Whether {@code text} is a number under another choice of decimal and thousands separators. */
    static boolean isSeparatedNumber(String text) {
        return SEPARATED_NUMBER.matcher(text).matches();
    }

    private static boolean matchesMajority(List<String> texts, Pattern pattern) {
        List<String> sample = texts.subList(0, Math.min(texts.size(), MAX_SAMPLE_SIZE));
        long matchCount = sample.stream().filter(pattern.asMatchPredicate()).count();
        return 2 * matchCount > sample.size();
    }
}
