package org.plastigrid.data.load;

import java.util.Optional;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnBuilder;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;

/** Decides whether each column of the main file is numeric or categorical, and builds it. */
final class ColumnTypeInference {
    private static final int MAX_NUMERIC_CLASS_COUNT = 20;
    private static final String INPUT_HINT = ", or list the column under categorical or ignore";
    private static final String TARGET_HINT = ", or list the column under categorical if it holds classes";

    /** @param isTaskInferred whether the target is categorical only because it has few distinct integers */
    record Target(Column column, boolean isTaskInferred) {}

    private final DataSpec spec;
    private final ColumnRoles roles;
    private final FileSchema.RowStructure rowStructure;
    private final String location;
    private final boolean isNonNumericMissing;
    private final boolean isDeclaredRegression;

    ColumnTypeInference(DataSpec spec, ColumnRoles roles, FileSchema.RowStructure rowStructure, String location) {
        this.spec = spec;
        this.roles = roles;
        this.rowStructure = rowStructure;
        this.location = location;
        isNonNumericMissing = spec.getReadOptions().nonNumericMissing().orElse(false);
        isDeclaredRegression = spec.getTask().equals(Optional.of(Task.REGRESSION));
    }

    /** What the column's role and header imply before its cells are read. */
    ColumnBuilder.Content getExpectedContent(int column) {
        Schema.Role role = roles.getRole(column);
        FileSchema.ColumnHeader header = roles.getHeader(column);
        if (role == Schema.Role.TARGET && isDeclaredRegression) {
            return ColumnBuilder.Content.UNKNOWN;
        }
        if (role == Schema.Role.INPUT
                && !roles.isRequested(column)
                && ColumnExclusionRules.isNamedAsIdentifier(header)) {
            return ColumnBuilder.Content.IDENTIFIER;
        }
        // Where the format declares a cell to be a number, its spelling is irrelevant: an omitted 0 equals 0.0.
        boolean isDeclaredNumeric =
                header.type() == FileSchema.DeclaredType.NUMERIC || rowStructure == FileSchema.RowStructure.SPARSE;
        if (!isDeclaredNumeric && roles.isDeclaredCategorical(column)) {
            return ColumnBuilder.Content.CODES;
        }
        return roles.isListedUnderCategorical(column) || role == Schema.Role.GROUP
                ? ColumnBuilder.Content.LABELS
                : ColumnBuilder.Content.UNKNOWN;
    }

    /** Builds an input, or excludes it and returns empty if one of the {@link ColumnExclusionRules} applies. */
    Optional<Column> buildInput(ColumnBuilder builder) {
        Optional<Column> images = builder.buildImages();
        if (images.isPresent()) {
            return images;
        }
        int index = builder.getFileIndex();
        FileSchema.ColumnHeader header = roles.getHeader(index);
        boolean isExcludable = !roles.isRequested(index) && header.type() != FileSchema.DeclaredType.CATEGORICAL;
        if (isExcludable && excludeIfPresent(index, ColumnExclusionRules.findReasonInCells(header, builder))) {
            return Optional.empty();
        }
        boolean isCategorical = isCategorical(builder, INPUT_HINT);
        if (!isCategorical && isNonNumericMissing) {
            builder.discardTexts();
            if (isExcludable && builder.isEmpty()) {
                roles.excludeColumn(index, ColumnExclusionRules.EMPTY);
                return Optional.empty();
            }
        }
        Column column = isCategorical ? buildCategorical(builder) : builder.buildNumeric(INPUT_HINT);
        if (isExcludable
                && rowStructure == FileSchema.RowStructure.TABLE
                && excludeIfPresent(index, ColumnExclusionRules.findReasonInValues(column, index == 0))) {
            return Optional.empty();
        }
        if (column instanceof Column.Categorical labels && labels.levels().size() > SizeLimits.MAX_LEVEL_COUNT) {
            throw new InputException(
                    location,
                    "the column \"%s\" has %s categories, and the limit is %s; list it under ignore"
                            .formatted(
                                    column.name(),
                                    SizeLimits.formatCount(labels.levels().size()),
                                    SizeLimits.formatCount(SizeLimits.MAX_LEVEL_COUNT)));
        }
        return Optional.of(column);
    }

    Target buildTarget(ColumnBuilder builder) {
        rejectIdentifierAsDefaultTarget(builder);
        boolean hasLabels = !isDeclaredRegression && isCategorical(builder, TARGET_HINT);
        if (!hasLabels && isNonNumericMissing) {
            builder.discardTexts();
        }
        if (builder.isEmpty()) {
            throw new InputException(
                    location,
                    "the target column \"%s\" %s; name another under target, or none"
                            .formatted(
                                    builder.getName(),
                                    builder.getMatchedTokens().isEmpty() ? "is empty" : "has only missing values"));
        }
        if (isDeclaredRegression) {
            return new Target(builder.buildNumeric(", or remove task"), false);
        }
        if (!hasLabels && builder.getTextCellCount() > 0) {
            throw builder.createNonNumericError(TARGET_HINT);
        }
        boolean isTaskInferred = !hasLabels && spec.getTask().isEmpty();
        if (isTaskInferred && (!builder.hasFewDistinctNumbers(MAX_NUMERIC_CLASS_COUNT) || builder.hasFraction())) {
            return new Target(builder.buildNumeric(TARGET_HINT), false);
        }
        Column.Categorical classes = buildCategorical(builder);
        if (!roles.isListedUnderCategorical(builder.getFileIndex())) {
            rejectCaseVariants(classes);
        }
        return new Target(classes, isTaskInferred);
    }

    Column.Categorical buildGroups(ColumnBuilder builder) {
        builder.findFirstMissingLocation().ifPresent(cellLocation -> {
            throw new InputException(
                    cellLocation, "the group column \"" + builder.getName() + "\" is empty here; fill it in");
        });
        return buildCategorical(builder);
    }

    Schema.Field createCategoricalField(ColumnBuilder builder) {
        return new Schema.Field(
                builder.getName(), roles.getRole(builder.getFileIndex()), true, builder.findVerbatimLabels());
    }

    private Column.Categorical buildCategorical(ColumnBuilder builder) {
        return builder.buildCategorical(createCategoricalField(builder)::resolveLabel);
    }

    private boolean isCategorical(ColumnBuilder builder, String hintSuffix) {
        if (roles.isDeclaredCategorical(builder.getFileIndex())) {
            return true;
        }
        if (builder.hasDecoratedNumbers()) {
            throw builder.createNonNumericError(hintSuffix);
        }
        return roles.getHeader(builder.getFileIndex()).type() != FileSchema.DeclaredType.NUMERIC
                && builder.isText()
                && !(isNonNumericMissing && FailedValues.areAllErrors(builder))
                && !FailedValues.isNumericColumn(builder);
    }

    /** Excludes the column if there is a reason, and returns whether there is one. */
    private boolean excludeIfPresent(int column, Optional<String> reason) {
        reason.ifPresent(text -> roles.excludeColumn(column, text));
        return reason.isPresent();
    }

    private void rejectIdentifierAsDefaultTarget(ColumnBuilder builder) {
        FileSchema.ColumnHeader header = roles.getHeader(builder.getFileIndex());
        if (spec.find("target").isEmpty()
                && (header.type() == FileSchema.DeclaredType.ROW_NAMES
                        || ColumnExclusionRules.isIdentifier(header, builder))) {
            throw new InputException(
                    location,
                    "the target is the last column unless one is named, but \"%s\" looks like an identifier; name the target under data.target"
                            .formatted(header.name()));
        }
    }

    private void rejectCaseVariants(Column.Categorical classes) {
        DataDiagnostics.findCaseVariants(classes).ifPresent(pair -> {
            throw new InputException(
                    location,
                    "the target \"%s\" has the classes %s, which differ only in letter case; use one spelling, or list the column under categorical if they are two classes"
                            .formatted(classes.name(), pair));
        });
    }
}
