package org.plastigrid.data.read;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens that denote a missing value. */
public final class MissingValueTokens {
    /** Case-sensitive, so that {@code Na} (sodium) is a label. */
    public static final List<String> DEFAULT_TOKENS =
            List.of("?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null");

    private final Set<String> tokens = new LinkedHashSet<>(List.of(""));
    private final double[] numbers;

    private MissingValueTokens(List<String> listed, List<String> defaults) {
        tokens.addAll(listed);
        tokens.addAll(defaults);
        numbers = listed.stream()
                .mapToDouble(NumberParser::parse)
                .filter(number -> !Double.isNaN(number))
                .toArray();
    }

    /**
     * The tokens of one column. Listed tokens are added to the default ones, unless the list is empty, or is the column's
     * own entry and selects among the default ones.
     *
     * @param columnTokens the column's entry in a {@code missing_values} mapping, if it has one
     * @param labels default tokens that are labels in this column
     */
    public static MissingValueTokens of(ReadOptions options, @Nullable List<String> columnTokens, List<String> labels) {
        Optional<List<String>> listed = Optional.ofNullable(columnTokens).or(options::missingValues);
        boolean replacesDefaults = listed.filter(List::isEmpty).isPresent()
                || (columnTokens != null && !Collections.disjoint(columnTokens, DEFAULT_TOKENS));
        return new MissingValueTokens(
                listed.orElse(List.of()),
                DEFAULT_TOKENS.stream()
                        .filter(token -> !replacesDefaults && !labels.contains(token))
                        .toList());
    }

    /** The union of the tokens of all columns, for use before the columns are known. */
    public static MissingValueTokens ofAllColumns(ReadOptions options) {
        return new MissingValueTokens(
                Stream.concat(options.missingValues().stream(), options.missingValuesByColumn().values().stream())
                        .flatMap(List::stream)
                        .toList(),
                options.missingValues().filter(List::isEmpty).isPresent() ? List.of() : DEFAULT_TOKENS);
    }

    /** Includes the empty string. A numeric token also matches by value: see {@link #contains(double)}. */
    public Set<String> getTokens() {
        return Collections.unmodifiableSet(tokens);
    }

    public boolean contains(String token) {
        return tokens.contains(token);
    }

    public boolean contains(double number) {
        for (double missingNumber : numbers) {
            if (missingNumber == number) {
                return true;
            }
        }
        return false;
    }
}
