package org.plastigrid.data.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The columns of a data file, and how the file is read.
 *
 * @param description completes "read as ..." in messages
 * @param columns an empty or repeated name is replaced, so that all names are distinct
 * @param hasColumnNames whether the names come from the file
 * @param targetIndex the default target column, or -1 if the file has no labels
 * @param notes decisions of the reader that the user should check
 * @param detectedOptions the options to apply to a later file of the same origin, which may have too few rows to
 *     detect them; see {@link TextDialect#toOptions}
 */
public record FileSchema(
        String description,
        List<ColumnHeader> columns,
        boolean hasColumnNames,
        int targetIndex,
        RowStructure rowStructure,
        List<String> notes,
        ReadOptions detectedOptions) {
    private static final String SPARSE_COLUMN_PREFIX = "feature_";
    private static final Pattern SPARSE_COLUMN_NAME = Pattern.compile(SPARSE_COLUMN_PREFIX + "\\d+");

    /** The type that the file declares for a column. */
    public enum DeclaredType {
        UNDECLARED,
        NUMERIC,
        /** Labels, to which the default missing-value tokens do not apply. */
        CATEGORICAL,
        ROW_NAMES,
        IMAGES
    }

    /** The roles that the format assigns to its columns. */
    public enum RowStructure {
        /** Any column can be the target. */
        TABLE,
        /** Each row is a vector with a label, which is never an input. */
        LABELLED,
        /** The label is the first column. The others are named by {@link #getSparseColumnName}, and default to 0. */
        SPARSE
    }

    /** The name and declared type of one column. */
    public record ColumnHeader(String name, DeclaredType type) {}

    public FileSchema {
        Set<String> usedNames = new HashSet<>();
        List<ColumnHeader> distinctColumns = new ArrayList<>();
        List<String> repeatedNames = new ArrayList<>();
        for (ColumnHeader column : columns) {
            int position = distinctColumns.size() + 1;
            String name = column.name().isEmpty()
                    ? "column_" + position
                    : column.name().replaceAll("\\s+", " ");
            if (usedNames.contains(name)) {
                repeatedNames.add(name);
            }
            while (!usedNames.add(name)) {
                name += "_" + position;
            }
            distinctColumns.add(new ColumnHeader(name, column.type()));
        }
        columns = List.copyOf(distinctColumns);
        List<String> allNotes = new ArrayList<>(notes);
        if (!repeatedNames.isEmpty()) {
            allNotes.add("more than one column is named \"" + repeatedNames.getFirst()
                    + "\"; a repeated name means the first, and the others have their position added");
        }
        notes = List.copyOf(allNotes);
    }

    /** For a format that detects no options. */
    public FileSchema(
            String description,
            List<ColumnHeader> columns,
            boolean hasColumnNames,
            int targetIndex,
            RowStructure rowStructure,
            List<String> notes) {
        this(description, columns, hasColumnNames, targetIndex, rowStructure, notes, ReadOptions.NONE);
    }

    /** The name of the column that a {@link RowStructure#SPARSE} file refers to by {@code index}. */
    public static String getSparseColumnName(int index) {
        return SPARSE_COLUMN_PREFIX + index;
    }

    /** Whether {@link #getSparseColumnName} generates {@code name}. */
    public static boolean isSparseColumnName(String name) {
        return SPARSE_COLUMN_NAME.matcher(name).matches();
    }

    public List<String> getColumnNames() {
        return columns.stream().map(ColumnHeader::name).toList();
    }
}
