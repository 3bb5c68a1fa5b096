package org.plastigrid.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Named columns of equal length. Its accessors are named like those of {@link Matrix}. */
public final class Table {
    private final int rowCount;
    private final List<Column> columns;
    private final Map<String, Column> columnsByName = new HashMap<>();

    public Table(int rowCount, List<? extends Column> columns) {
        this.rowCount = rowCount;
        this.columns = List.copyOf(columns);
        for (Column column : columns) {
            columnsByName.put(column.name(), column);
        }
    }

    public int rows() {
        return rowCount;
    }

    public List<Column> columns() {
        return columns;
    }

    public Column column(String name) {
        Column column = columnsByName.get(name);
        if (column == null) {
            throw new IllegalArgumentException("the table has no column \"" + name + "\"");
        }
        return column;
    }

    /** The index of every row, in order. */
    public int[] listRowIndexes() {
        return IntStream.range(0, rowCount).toArray();
    }

    /** Whether no cell of the row is missing. */
    public boolean isComplete(int row) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).isMissing(row)) {
                return false;
            }
        }
        return true;
    }
}
