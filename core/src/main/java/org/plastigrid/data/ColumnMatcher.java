package org.plastigrid.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.input.InputException;

/** Matches the columns of the training data to those of another file: by name, or by position without a header. */
final class ColumnMatcher {
    /** The index of a column that a sparse file omits. Its cells are 0. */
    static final int ABSENT = -1;

    private final Schema schema;
    private final List<Schema.Field> requiredFields;
    private final FileSchema fileSchema;
    private final String location;

    /** @param requiredFields a subsequence of the fields of {@code schema} */
    ColumnMatcher(Schema schema, List<Schema.Field> requiredFields, FileSchema fileSchema, String location) {
        this.schema = schema;
        this.requiredFields = requiredFields;
        this.fileSchema = fileSchema;
        this.location = location;
    }

    /** For each required field, its index in the file or {@link #ABSENT}. */
    int[] matchColumns() {
        FileSchema.ColumnHeader first = fileSchema.columns().getFirst();
        if (first.type() == FileSchema.DeclaredType.IMAGES
                && !(schema.hasColumnNames() && requiredFields.getFirst().name().equals(first.name()))) {
            throw new InputException(
                    location, "holds images, but the training data was a table; name a file with its columns");
        }
        if (fileSchema.hasColumnNames() && schema.hasColumnNames()) {
            return matchByName();
        }
        return fileSchema.rowStructure() == FileSchema.RowStructure.SPARSE ? matchSparse() : matchByPosition();
    }

    private int[] matchByName() {
        ColumnResolver resolver = new ColumnResolver(fileSchema, location);
        int[] indexes = new int[requiredFields.size()];
        Set<Integer> usedIndexes = new HashSet<>();
        for (int i = 0; i < indexes.length; i++) {
            String name = requiredFields.get(i).name();
            indexes[i] = resolver.find(name).orElse(ABSENT);
            if (indexes[i] == ABSENT || !usedIndexes.add(indexes[i])) {
                throw new InputException(
                        location,
                        "has no column \"%s\", which the training data has; add it, or rename one: %s"
                                .formatted(name, resolver.formatHint(name)));
            }
        }
        return indexes;
    }

    private int[] matchSparse() {
        if (!schema.hasColumnNames()
                && schema.getFields(Schema.Role.INPUT).stream()
                        .allMatch(field -> FileSchema.isSparseColumnName(field.name()))) {
            // Two sparse files agree in their feature indexes, but either may omit the first or the last.
            ColumnResolver resolver = new ColumnResolver(fileSchema, location);
            return requiredFields.stream()
                    .mapToInt(field -> resolver.find(field.name()).orElse(ABSENT))
                    .toArray();
        }
        // The label is the first column, and the others follow in the order of the training data.
        List<Schema.Field> order = new ArrayList<>(schema.getFields(Schema.Role.TARGET));
        schema.fields().stream()
                .filter(field -> field.role() != Schema.Role.TARGET
                        && (!schema.hasColumnNames() || field.role() == Schema.Role.INPUT))
                .forEach(order::add);
        return Arrays.stream(findIndexes(order))
                .map(index -> index < fileSchema.columns().size() ? index : ABSENT)
                .toArray();
    }

    /** The file may have all columns of the training data, all but the target, or only the required ones. */
    private int[] matchByPosition() {
        int columnCount = fileSchema.columns().size();
        int trainingColumnCount = schema.fields().size();
        if (fileSchema.rowStructure() == FileSchema.RowStructure.LABELLED
                && fileSchema.targetIndex() >= 0
                && schema.getFields(Schema.Role.TARGET).isEmpty()
                && columnCount > trainingColumnCount) {
            // The training data had no label column, so this file's is ignored.
            columnCount--;
        }
        List<Schema.Field> withoutUnusedTarget = schema.fields().stream()
                .filter(field -> field.role() != Schema.Role.TARGET || requiredFields.contains(field))
                .toList();
        for (List<Schema.Field> order : List.of(schema.fields(), withoutUnusedTarget, requiredFields)) {
            if (order.size() == columnCount) {
                return findIndexes(order);
            }
        }
        throw new InputException(
                location,
                "has " + columnCount
                        + " columns, and without a header in both files they are matched by position; give it the "
                        + trainingColumnCount + " columns of the training data"
                        + (requiredFields.size() < trainingColumnCount
                                ? ", or the " + requiredFields.size() + " that are used"
                                : ""));
    }

    private int[] findIndexes(List<Schema.Field> order) {
        Map<Schema.Field, Integer> indexByField = new HashMap<>();
        order.forEach(field -> indexByField.put(field, indexByField.size()));
        return requiredFields.stream()
                .mapToInt(field -> indexByField.getOrDefault(field, ABSENT))
                .toArray();
    }
}
