package org.plastigrid.spark.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table that {@link ParquetTableWriter} wrote. A format or checksum error is a {@link CorruptFileException},
 * which the row iterator wraps in an {@link UncheckedIOException} like any other I/O failure.
 */
public final class ParquetTableReader implements Closeable {
    /** The cells of one row, by column name. */
    public record Row(
            Map<String, Integer> columnIndexes, @Nullable Object[] cells) {
        /** Null also for a column that the file lacks. */
        public @Nullable Object find(String column) {
            Integer index = columnIndexes.get(column);
            return index == null ? null : cells[index];
        }

        /** The cell of a column in which every row of a valid file has a value of this {@code type}. */
        public <T> T get(String column, Class<T> type) {
            Object cell = find(column);
            if (!type.isInstance(cell)) {
                throw new UncheckedIOException(
                        new CorruptFileException("the column " + column + " is missing, null or of another type"));
            }
            return type.cast(cell);
        }
    }

    private final ParquetDecoder decoder;

    public ParquetTableReader(StoragePath file) throws IOException {
        decoder = new ParquetDecoder(file.toParquetInputFile());
    }

    /** The Java type of each column, in the file's order. Omits the columns of types that the writer lacks. */
    public Map<String, Class<?>> getColumnTypes() {
        Map<String, Class<?>> columnTypes = new LinkedHashMap<>();
        for (Type field : decoder.getSchema().getFields()) {
            ParquetTableWriter.PARQUET_TYPES.forEach((javaType, parquetType) -> {
                if (decoder.hasFlatColumn(field.getName())
                        && field.asPrimitiveType().getPrimitiveTypeName() == parquetType) {
                    columnTypes.put(field.getName(), javaType);
                }
            });
        }
        return columnTypes;
    }

    public long getRowCount() {
        return decoder.getRowCount();
    }

    /** Decodes the columns that {@code columnFilter} accepts, and verifies the checksums of all. Call it once. */
    public Iterator<Row> readRows(Predicate<String> columnFilter) {
        List<String> names = decoder.getSchema().getFields().stream()
                .map(Type::getName)
                .filter(columnFilter)
                .toList();
        Map<String, Class<?>> columnTypes = getColumnTypes();
        for (String name : names) {
            if (!columnTypes.containsKey(name)) {
                throw new UncheckedIOException(
                        new IOException("the column " + name + " has a type that this release cannot read"));
            }
        }
        decoder.selectColumns(names);
        return new RowIterator(names);
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }

    private final class RowIterator implements Iterator<Row> {
        private final Map<String, Integer> columnIndexes = new HashMap<>();
        private final PrimitiveTypeName[] types;
        private final @Nullable Binary[] previousBinaries;
        private final String[] previousStrings;
        private long remainingRowCount = getRowCount();

        RowIterator(List<String> names) {
            types = new PrimitiveTypeName[names.size()];
            previousBinaries = new Binary[names.size()];
            previousStrings = new String[names.size()];
            for (int index = 0; index < names.size(); index++) {
                columnIndexes.put(names.get(index), index);
                types[index] = decoder.getSchema()
                        .getType(names.get(index))
                        .asPrimitiveType()
                        .getPrimitiveTypeName();
            }
        }

        @Override
        public boolean hasNext() {
            return remainingRowCount > 0;
        }

        @Override
        public Row next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            remainingRowCount--;
            @Nullable Object[] cells = new Object[types.length];
            try {
                if (!decoder.readRow((index, reader) -> cells[index] = readValue(index, reader))) {
                    throw new CorruptFileException("the file has fewer than its declared " + getRowCount() + " rows");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Row(columnIndexes, cells);
        }

        private Object readValue(int columnIndex, ColumnReader reader) {
            return switch (types[columnIndex]) {
                case DOUBLE -> Double.valueOf(reader.getDouble());
                case INT32 -> Integer.valueOf(reader.getInteger());
                case INT64 -> Long.valueOf(reader.getLong());
                case BOOLEAN -> Boolean.valueOf(reader.getBoolean());
                default -> decodeString(columnIndex, reader.getBinary());
            };
        }

        /** A dictionary returns one instance for each value, and consecutive rows mostly repeat their strings. */
        @SuppressWarnings("ReferenceEquality")
        private String decodeString(int columnIndex, Binary binary) {
            if (binary != previousBinaries[columnIndex]) {
                previousBinaries[columnIndex] = binary;
                previousStrings[columnIndex] = binary.toStringUsingUTF8();
            }
            return previousStrings[columnIndex];
        }
    }
}
