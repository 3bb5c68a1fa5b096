package org.plastigrid.data.load;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnBuilder;
import org.plastigrid.data.ColumnResolver;
import org.plastigrid.data.MissingValueRules;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;

/** Reads the main file of a study, and infers the role and type of each column. */
final class SchemaInferringReader {
    private final DataSpec spec;
    private final String location;
    private final RowCursor cursor;
    private final FileSchema fileSchema;
    private final ColumnRoles roles;
    private final ColumnTypeInference types;
    private final MissingValueRules missingValues;
    private final Schema.Field[] fields;
    private final String[] columnSummaries;
    private final List<String> notes = new ArrayList<>();
    private final List<Column> inputs = new ArrayList<>();
    private ColumnTypeInference.@Nullable Target target;
    private Column.@Nullable Categorical groups;

    private SchemaInferringReader(DataSpec spec, Optional<ConfigNode> group, String location, RowCursor cursor) {
        this.spec = spec;
        this.location = location;
        this.cursor = cursor;
        fileSchema = cursor.getSchema();
        ColumnResolver resolver = new ColumnResolver(fileSchema, location);
        roles = new ColumnRoles(spec, group, fileSchema, resolver, location);
        types = new ColumnTypeInference(spec, roles, fileSchema.rowStructure(), location);
        missingValues = new MissingValueRules(
                spec.getReadOptions(),
                resolver,
                spec.find("missing_values").map(ConfigNode::getLocation).orElse(location));
        fields = new Schema.Field[fileSchema.columns().size()];
        columnSummaries = new String[fields.length];
        notes.addAll(fileSchema.notes());
        notes.addAll(resolver.getNotes());
    }

    /** @param location of the file, for error messages */
    static ParsedFile readFile(DataSpec spec, Optional<ConfigNode> group, String location, RowCursor cursor)
            throws IOException {
        return new SchemaInferringReader(spec, group, location, cursor).readColumns();
    }

    private ParsedFile readColumns() throws IOException {
        List<ColumnBuilder> builders = createBuilders();
        int rowCount = ColumnBuilder.readRows(cursor, builders, Integer.MAX_VALUE, 0);
        if (rowCount == 0) {
            throw new InputException(cursor.getLocation(), "has no rows of data; check that it is the right file");
        }
        boolean isTable = fileSchema.rowStructure() == FileSchema.RowStructure.TABLE;
        if (isTable && spec.getReadOptions().transpose().isEmpty()) {
            OrientationCheck.checkShape(builders, rowCount, fileSchema.hasColumnNames(), location)
                    .ifPresent(notes::add);
        }
        builders.forEach(this::buildColumn);
        Optional<Column> targetColumn = Optional.ofNullable(target).map(ColumnTypeInference.Target::column);
        if (isTable) {
            targetColumn.ifPresent(column -> TargetLeakFilter.excludeLeakingInputs(inputs, column, roles, location));
        }
        describeUnusedColumns();
        List<Column> usedColumns =
                Stream.concat(inputs.stream(), targetColumn.stream()).toList();
        TotalsRowCheck.rejectTotalsRow(usedColumns, findLastRowLabel(builders), cursor.getLocation());
        requireInputs();
        return new ParsedFile(
                cursor.getSchema(),
                new Schema(List.of(fields), fileSchema.hasColumnNames()),
                rowCount,
                inputs,
                targetColumn,
                Optional.ofNullable(groups),
                target != null && target.isTaskInferred(),
                usedColumns.stream()
                        .filter(this::mayHoldSentinels)
                        .map(Column::name)
                        .collect(Collectors.toSet()),
                List.of(columnSummaries),
                notes);
    }

    private List<ColumnBuilder> createBuilders() {
        List<ColumnBuilder> builders = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            if (roles.getRole(column) != Schema.Role.UNUSED) {
                FileSchema.ColumnHeader header = roles.getHeader(column);
                MissingValueTokens tokens = missingValues.getTokens(column, header.type(), List.of());
                builders.add(new ColumnBuilder(header.name(), column, tokens, types.getExpectedContent(column)));
            }
        }
        return builders;
    }

    private void buildColumn(ColumnBuilder builder) {
        switch (roles.getRole(builder.getFileIndex())) {
            case INPUT ->
                types.buildInput(builder).ifPresent(input -> {
                    inputs.add(input);
                    describeColumn(input, builder);
                });
            case TARGET -> {
                target = types.buildTarget(builder);
                describeColumn(target.column(), builder);
            }
            case GROUP -> {
                groups = types.buildGroups(builder);
                describeColumn(groups, builder);
            }
            case UNUSED -> throw new IllegalStateException("the unused column " + builder.getName() + " was read");
        }
    }

    private void describeColumn(Column column, ColumnBuilder builder) {
        int index = builder.getFileIndex();
        columnSummaries[index] = DataDiagnostics.summariseColumn(column, builder.getMatchedTokens());
        fields[index] = column instanceof Column.Categorical
                ? types.createCategoricalField(builder)
                : new Schema.Field(column.name(), roles.getRole(index), false);
    }

    private void describeUnusedColumns() {
        for (int column = 0; column < fields.length; column++) {
            if (roles.getRole(column) == Schema.Role.UNUSED) {
                fields[column] = new Schema.Field(roles.getHeader(column).name(), Schema.Role.UNUSED, false);
                columnSummaries[column] = roles.getExclusionReason(column);
            }
        }
        if (roles.getRole(0) == Schema.Role.INPUT
                && !roles.isRequested(0)
                && ColumnExclusionRules.resemblesIdentifier(inputs.getFirst())) {
            notes.add(
                    "the input \"%s\" holds whole numbers that are nearly all different; if it is an identifier, list it under ignore"
                            .formatted(inputs.getFirst().name()));
        }
        notes.addAll(roles.formatExclusionNotes());
    }

    /** The first cell of the last row, if its text occurs in no other row. */
    private Optional<String> findLastRowLabel(List<ColumnBuilder> builders) {
        return builders.stream()
                .filter(builder -> types.getExpectedContent(builder.getFileIndex()) != ColumnBuilder.Content.IDENTIFIER)
                .findFirst()
                .flatMap(ColumnBuilder::findUniqueLastText);
    }

    private void requireInputs() {
        if (inputs.isEmpty()) {
            throw new InputException(
                    location,
                    "has no column to use as an input, when read as " + fileSchema.description()
                            + "; check the keys delimiter, ignore and keep"
                            + notes.stream().map(note -> "; " + note).collect(Collectors.joining()));
        }
    }

    private boolean mayHoldSentinels(Column column) {
        int index = roles.getIndex(column);
        return !missingValues.isExplicit(index)
                && (column instanceof Column.Numeric
                        || (roles.getRole(index) == Schema.Role.TARGET && !roles.isDeclaredCategorical(index)));
    }
}
