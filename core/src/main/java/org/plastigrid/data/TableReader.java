package org.plastigrid.data;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/**
 * Reads a test file or a file to predict in batches, against the schema of the training data. Columns are matched by
 * name, or by position if either file has no header. Other columns are ignored.
 */
public final class TableReader implements Closeable {
    /** A field of the training data, and the column of this file that supplies it. */
    private record Binding(Schema.Field field, int fileIndex, MissingValueTokens missingTokens) {
        boolean isPresent() {
            return fileIndex != ColumnMatcher.ABSENT;
        }

        ColumnBuilder createBuilder() {
            ColumnBuilder.Content labelContent =
                    field.verbatimLabels().isEmpty() ? ColumnBuilder.Content.LABELS : ColumnBuilder.Content.CODES;
            return new ColumnBuilder(
                    field.name(),
                    fileIndex,
                    missingTokens,
                    field.categorical() ? labelContent : ColumnBuilder.Content.UNKNOWN);
        }
    }

    private final String location;
    private final RowCursor cursor;
    private final boolean isNonNumericMissing;
    private final List<Binding> bindings = new ArrayList<>();

    private TableReader(String location, RowCursor cursor, ReadOptions options, Schema schema, Set<Schema.Role> roles) {
        this.location = location;
        this.cursor = cursor;
        isNonNumericMissing = options.nonNumericMissing().orElse(false);
        FileSchema fileSchema = cursor.getSchema();
        List<Schema.Field> requiredFields = schema.fields().stream()
                .filter(field -> roles.contains(field.role()))
                .toList();
        int[] fileIndexes = new ColumnMatcher(schema, requiredFields, fileSchema, location).matchColumns();
        MissingValueRules rules = new MissingValueRules(options, new ColumnResolver(schema), location);
        for (int column = 0; column < schema.fields().size(); column++) {
            Schema.Field field = schema.fields().get(column);
            if (roles.contains(field.role())) {
                int fileIndex = fileIndexes[bindings.size()];
                FileSchema.DeclaredType type = fileIndex == ColumnMatcher.ABSENT
                        ? FileSchema.DeclaredType.UNDECLARED
                        : fileSchema.columns().get(fileIndex).type();
                bindings.add(new Binding(field, fileIndex, rules.getTokens(column, type, field.verbatimLabels())));
            }
        }
    }

    /** Opens a reader of the inputs of {@code schema}. Its tables use the schema's column names. */
    public static TableReader open(Source file, ReadOptions options, Schema schema) {
        return open(file, options, schema, Set.of(Schema.Role.INPUT));
    }

    /** Opens a reader of the fields of {@code schema} that have one of {@code roles}. */
    public static TableReader open(Source file, ReadOptions options, Schema schema, Set<Schema.Role> roles) {
        Set<String> expectedNames = schema.hasColumnNames()
                ? schema.getFields(Schema.Role.INPUT).stream()
                        .map(Schema.Field::name)
                        .collect(Collectors.toSet())
                : Set.of();
        try {
            if (!file.exists()) {
                throw new InputException(file.getLocation(), "no such data file; check the path");
            }
            RowCursor cursor = DataFormats.open(file, options, expectedNames, MemoryBudget.ofCurrentJvm());
            try {
                return new TableReader(file.getLocation(), cursor, options, schema, roles);
            } catch (InputException e) {
                cursor.close();
                throw e;
            }
        } catch (IOException e) {
            throw IoErrors.createReadError(file.getLocation(), e);
        }
    }

    /** The next {@code maxRowCount} rows, or fewer at the end of the file; empty after the last row. */
    public Optional<Table> next(int maxRowCount) {
        return readRows(maxRowCount, 0);
    }

    /**
     * All remaining rows; empty if there are none.
     *
     * @param retainedBytes the memory that other tables already occupy
     */
    public Optional<Table> readRemainingRows(long retainedBytes) {
        return readRows(Integer.MAX_VALUE, retainedBytes);
    }

    private Optional<Table> readRows(int maxRowCount, long retainedBytes) {
        List<ColumnBuilder> builders = bindings.stream()
                .filter(Binding::isPresent)
                .map(Binding::createBuilder)
                .toList();
        int rowCount;
        try {
            rowCount = ColumnBuilder.readRows(cursor, builders, maxRowCount, retainedBytes);
        } catch (IOException e) {
            throw IoErrors.createReadError(location, e);
        }
        if (rowCount == 0) {
            return Optional.empty();
        }
        List<Column> columns = new ArrayList<>();
        Iterator<ColumnBuilder> remainingBuilders = builders.iterator();
        for (Binding binding : bindings) {
            columns.add(
                    binding.isPresent()
                            ? buildColumn(remainingBuilders.next(), binding.field())
                            : createZeroColumn(binding.field(), rowCount));
        }
        return Optional.of(new Table(rowCount, columns));
    }

    private Column buildColumn(ColumnBuilder builder, Schema.Field field) {
        Optional<Column> images = builder.buildImages();
        if (images.isPresent()) {
            return images.get();
        }
        if (field.categorical()) {
            return builder.buildCategorical(field::resolveLabel);
        }
        if (isNonNumericMissing) {
            builder.discardTexts();
        }
        return builder.buildNumeric("");
    }

    private static Column createZeroColumn(Schema.Field field, int rowCount) {
        return field.categorical()
                ? Column.Categorical.of(field.name(), List.of("0"), new int[rowCount])
                : new Column.Numeric(field.name(), new double[rowCount]);
    }

    @Override
    public void close() {
        try {
            cursor.close();
        } catch (IOException e) {
            throw IoErrors.createReadError(location, e);
        }
    }
}
