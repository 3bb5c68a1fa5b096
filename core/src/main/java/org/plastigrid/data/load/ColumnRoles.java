package org.plastigrid.data.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnResolver;
import org.plastigrid.data.DisplayFormats;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;

/**
 * The role of each column of the main file, by index: as the study assigns it, less the inputs that are excluded later.
 */
final class ColumnRoles {
    private static final int NO_TARGET = -1;

    private final DataSpec spec;
    private final FileSchema fileSchema;
    private final ColumnResolver resolver;
    private final Schema.Role[] roles;
    private final String[] exclusionReasons;
    private final BitSet categoricalColumns;
    private final BitSet keepColumns;
    private final Map<String, List<String>> excludedNamesByReason = new LinkedHashMap<>();

    /** @param location of the file, for error messages */
    ColumnRoles(
            DataSpec spec,
            Optional<ConfigNode> group,
            FileSchema fileSchema,
            ColumnResolver resolver,
            String location) {
        this.spec = spec;
        this.fileSchema = fileSchema;
        this.resolver = resolver;
        roles = new Schema.Role[fileSchema.columns().size()];
        exclusionReasons = new String[roles.length];
        Arrays.fill(roles, Schema.Role.INPUT);
        Arrays.fill(exclusionReasons, "ignored");
        categoricalColumns = resolveList("categorical");
        keepColumns = resolveList("keep");

        assignIgnored();
        assignTarget();
        group.ifPresent(this::assignGroup);
        if (getHeader(0).type() == FileSchema.DeclaredType.IMAGES && roles[0] != Schema.Role.INPUT) {
            throw new InputException(
                    location,
                    "the column \"image\" is this directory's only input; do not name it under target, ignore or group");
        }
        excludeDeclaredNonInputs();
    }

    private BitSet resolveList(String key) {
        BitSet columns = new BitSet();
        for (ConfigNode reference : spec.getListedValues(key)) {
            Arrays.stream(resolver.resolveColumns(reference)).forEach(columns::set);
        }
        return columns;
    }

    private void assignIgnored() {
        BitSet ignored = resolveList("ignore");
        if (ignored.intersects(keepColumns)) {
            ignored.and(keepColumns);
            throw spec.createError(
                    "keep",
                    "the column \"%s\" is under both keep and ignore; remove it from one"
                            .formatted(getHeader(ignored.nextSetBit(0)).name()));
        }
        ignored.stream().forEach(column -> roles[column] = Schema.Role.UNUSED);
    }

    private void assignTarget() {
        int target = spec.isUnlabelled()
                ? NO_TARGET
                : spec.find("target").map(resolver::resolveColumn).orElse(fileSchema.targetIndex());
        if (target < 0) {
            return;
        }
        if (roles[target] == Schema.Role.UNUSED) {
            throw spec.createError(
                    "ignore",
                    "data.ignore names the target, \"%s\"; remove it, or name another column under target"
                            .formatted(getHeader(target).name()));
        }
        roles[target] = Schema.Role.TARGET;
    }

    private void assignGroup(ConfigNode reference) {
        int column = resolver.resolveColumn(reference);
        if (roles[column] == Schema.Role.TARGET) {
            throw reference.createError(reference.getKey() + " names the target; group by another column");
        }
        roles[column] = Schema.Role.GROUP;
    }

    private void excludeDeclaredNonInputs() {
        for (int column = 0; column < roles.length; column++) {
            if (roles[column] != Schema.Role.INPUT || isRequested(column)) {
                continue;
            }
            if (fileSchema.rowStructure() != FileSchema.RowStructure.TABLE && column == fileSchema.targetIndex()) {
                excludeColumn(column, "the file's labels");
            } else if (getHeader(column).type() == FileSchema.DeclaredType.ROW_NAMES) {
                excludeColumn(column, "row names");
            }
        }
    }

    Schema.Role getRole(int column) {
        return roles[column];
    }

    FileSchema.ColumnHeader getHeader(int column) {
        return fileSchema.columns().get(column);
    }

    int getIndex(Column column) {
        return resolver.find(column.name()).orElseThrow();
    }

    boolean isListedUnderKeep(int column) {
        return keepColumns.get(column);
    }

    boolean isListedUnderCategorical(int column) {
        return categoricalColumns.get(column);
    }

    /** Whether the study lists the column under {@code keep} or {@code categorical}. */
    boolean isRequested(int column) {
        return isListedUnderKeep(column) || isListedUnderCategorical(column);
    }

    /** Whether the study or the file declares the column to be categorical. */
    boolean isDeclaredCategorical(int column) {
        return isListedUnderCategorical(column) || getHeader(column).type() == FileSchema.DeclaredType.CATEGORICAL;
    }

    void excludeColumn(int column, String reason) {
        roles[column] = Schema.Role.UNUSED;
        exclusionReasons[column] = reason;
        excludedNamesByReason
                .computeIfAbsent(reason, _ -> new ArrayList<>())
                .add(getHeader(column).name());
    }

    /** Why an unused column is unused. */
    String getExclusionReason(int column) {
        return exclusionReasons[column];
    }

    /** One note for each reason that was passed to {@link #excludeColumn}. */
    List<String> formatExclusionNotes() {
        List<String> notes = new ArrayList<>();
        excludedNamesByReason.forEach((reason, names) -> notes.add("left out %s (%s); to use %s, list it under keep"
                .formatted(DisplayFormats.formatNames(names), reason, names.size() == 1 ? "it" : "one")));
        return notes;
    }
}
