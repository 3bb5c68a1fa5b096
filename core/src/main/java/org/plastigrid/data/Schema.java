package org.plastigrid.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.Keyed;

/**
 * Every column of the training file with its role. The columns of other files are matched against it.
 *
 * @param hasColumnNames whether the names come from the file
 */
public record Schema(List<Field> fields, boolean hasColumnNames) {
    /** What a column is used for. */
    public enum Role implements Keyed {
        INPUT("input"),
        TARGET("target"),
        GROUP("group"),
        UNUSED("unused");

        private final String key;

        Role(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    /**
     * One column.
     *
     * @param verbatimLabels labels that are neither normalised nor default missing-value tokens in this column, such as
     *     {@code 0117} beside {@code 117}, or a declared {@code NA}
     */
    public record Field(String name, Role role, boolean categorical, List<String> verbatimLabels) {
        public Field {
            verbatimLabels = List.copyOf(verbatimLabels);
        }

        public Field(String name, Role role, boolean categorical) {
            this(name, role, categorical, List.of());
        }

        /** The level for the stripped {@code text} of a non-missing cell. The training data may lack that level. */
        public String resolveLabel(String text) {
            return verbatimLabels.contains(text) ? text : Labels.of(text);
        }
    }

    /** The missing-value tokens of each column, by name, as {@link TableReader} applies them to delimited text. */
    public Map<String, MissingValueTokens> resolveMissingValueTokens(ReadOptions options) {
        MissingValueRules rules = new MissingValueRules(options, new ColumnResolver(this), "read options");
        Map<String, MissingValueTokens> tokens = new LinkedHashMap<>();
        for (int column = 0; column < fields.size(); column++) {
            Field field = fields.get(column);
            tokens.put(
                    field.name(), rules.getTokens(column, FileSchema.DeclaredType.UNDECLARED, field.verbatimLabels()));
        }
        return tokens;
    }

    public List<Field> getFields(Role role) {
        return fields.stream().filter(field -> field.role() == role).toList();
    }
}
