package org.plastigrid.data.read;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The options with which delimited text was read. A stored data set records them only in its format description, so
 * the text of {@link #describe} is a persisted format.
 *
 * @param delimiter a space means runs of spaces and tabs
 */
public record TextDialect(char delimiter, boolean hasDecimalComma, boolean hasHeader) {
    private static final Map<Character, String> DELIMITER_NAMES =
            Map.of(',', "commas", ';', "semicolons", '\t', "tabs", ' ', "spaces");
    private static final String DECIMAL_COMMA = ", with decimal commas";
    private static final String HEADER = ", with a header";
    private static final Pattern DESCRIPTION = Pattern.compile("(?s)[\\w ]*text separated by (\\w+|\".\")(.*)");

    /** The options that a stored {@link FileSchema#description} records; none unless it describes delimited text. */
    public static ReadOptions parseOptions(String description) {
        Matcher matcher = DESCRIPTION.matcher(description);
        if (!matcher.matches()) {
            return ReadOptions.NONE;
        }
        char delimiter = DELIMITER_NAMES.entrySet().stream()
                .filter(entry -> entry.getValue().equals(matcher.group(1)))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() -> matcher.group(1).charAt(1));
        String clauses = matcher.group(2);
        return new TextDialect(delimiter, clauses.contains(DECIMAL_COMMA), clauses.contains(HEADER)).toOptions();
    }

    /** The clause that ends the description of any table that may have a header. */
    public static String describeHeader(boolean hasHeader) {
        return hasHeader ? HEADER : ", with no header";
    }

    /** As in "text separated by tabs, with a header". */
    public String describe() {
        return "text separated by " + DELIMITER_NAMES.getOrDefault(delimiter, "\"" + delimiter + "\"")
                + (hasDecimalComma ? DECIMAL_COMMA : "") + describeHeader(hasHeader);
    }

    /** Sets nothing for a plain CSV with a header. Any other dialect has its delimiter, and the options that differ. */
    public ReadOptions toOptions() {
        Map<String, Object> keys = new HashMap<>();
        if (hasDecimalComma) {
            keys.put("decimal", "comma");
        }
        if (!hasHeader) {
            keys.put("header", false);
        }
        if (delimiter != ',' || !keys.isEmpty()) {
            keys.put("delimiter", String.valueOf(delimiter));
        }
        return ReadOptions.fromMap(keys, "detected options");
    }
}
