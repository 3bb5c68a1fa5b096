package org.plastigrid.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.InputException;

/** {@code missing_values}, resolved against the columns of the training file. */
public final class MissingValueRules {
    private record Rule(@Nullable List<String> columnTokens, List<String> labels) {}

    private final ReadOptions options;
    private final Map<Integer, List<String>> tokensByColumn = new HashMap<>();

    /** Most columns of a wide table share one instance. */
    private final Map<Rule, MissingValueTokens> cache = new HashMap<>();

    /** @param location of {@code missing_values}, for error messages */
    public MissingValueRules(ReadOptions options, ColumnResolver resolver, String location) {
        this.options = options;
        options.missingValuesByColumn().forEach((reference, tokens) -> {
            for (int column : resolver.resolveReference(reference, "missing_values", location)) {
                if (tokensByColumn.put(column, tokens) != null) {
                    throw new InputException(
                            location, "missing_values has two entries for column " + (column + 1) + "; remove one");
                }
            }
        });
    }

    /**
     * Whether {@code missing_values} has an entry for the column or is empty, which declares its other numbers to be
     * real.
     */
    public boolean isExplicit(int column) {
        return tokensByColumn.containsKey(column)
                || options.missingValues().filter(List::isEmpty).isPresent();
    }

    /**
     * The tokens that make a cell of one column missing.
     *
     * @param column an index in the training file
     * @param type as declared by the file being read; where that declares the column's labels, no default token applies
     * @param labels default tokens that are labels in the training file
     */
    public MissingValueTokens getTokens(int column, FileSchema.DeclaredType type, List<String> labels) {
        return cache.computeIfAbsent(
                new Rule(
                        tokensByColumn.get(column),
                        type == FileSchema.DeclaredType.CATEGORICAL ? MissingValueTokens.DEFAULT_TOKENS : labels),
                rule -> MissingValueTokens.of(options, rule.columnTokens(), rule.labels()));
    }
}
