package org.plastigrid.spark.io;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Writes flat tables of nullable columns, in the encodings that every Parquet reader supports. */
public final class ParquetTableWriter {
    static final Map<Class<?>, PrimitiveTypeName> PARQUET_TYPES = Map.of(
            String.class, PrimitiveTypeName.BINARY,
            Double.class, PrimitiveTypeName.DOUBLE,
            Integer.class, PrimitiveTypeName.INT32,
            Long.class, PrimitiveTypeName.INT64,
            Boolean.class, PrimitiveTypeName.BOOLEAN);
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private ParquetTableWriter() {}

    /** Leaves {@code out} open. */
    public static <T> void write(OutputStream out, List<TableColumn<T>> columns, Iterator<T> rows) throws IOException {
        try (ParquetWriter<T> writer = new Builder<>(out, columns)
                .withConf(new Configuration(false))
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withPageWriteChecksumEnabled(true)
                .build()) {
            while (rows.hasNext()) {
                writer.write(rows.next());
            }
        }
    }

    private static final class Builder<T> extends ParquetWriter.Builder<T, Builder<T>> {
        private final List<TableColumn<T>> columns;

        Builder(OutputStream out, List<TableColumn<T>> columns) {
            super(new StreamOutputFile(out));
            this.columns = columns;
        }

        @Override
        protected Builder<T> self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation")
        protected WriteSupport<T> getWriteSupport(Configuration configuration) {
            return new RowWriteSupport<>(columns);
        }
    }

    private static final class RowWriteSupport<T> extends WriteSupport<T> {
        private final List<TableColumn<T>> columns;

        @SuppressWarnings("NullAway.Init")
        private RecordConsumer recordConsumer;

        RowWriteSupport(List<TableColumn<T>> columns) {
            this.columns = columns;
        }

        @Override
        @SuppressWarnings("deprecation")
        public WriteContext init(Configuration configuration) {
            List<Type> fields = new ArrayList<>();
            for (TableColumn<T> column : columns) {
                fields.add(Types.optional(PARQUET_TYPES.get(column.type()))
                        .as(column.type() == String.class ? LogicalTypeAnnotation.stringType() : null)
                        .named(column.name()));
            }
            return new WriteContext(new MessageType("plastigrid", fields), Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer) {
            recordConsumer = consumer;
        }

        @Override
        public void write(T row) {
            recordConsumer.startMessage();
            for (int fieldIndex = 0; fieldIndex < columns.size(); fieldIndex++) {
                TableColumn<T> column = columns.get(fieldIndex);
                Object cell = column.extractor().apply(row);
                if (cell != null && !(cell instanceof Double number && !Double.isFinite(number))) {
                    recordConsumer.startField(column.name(), fieldIndex);
                    addValue(cell);
                    recordConsumer.endField(column.name(), fieldIndex);
                }
            }
            recordConsumer.endMessage();
        }

        private void addValue(Object cell) {
            switch (cell) {
                case Double number -> recordConsumer.addDouble(number);
                case String text -> recordConsumer.addBinary(Binary.fromString(text));
                case Integer value -> recordConsumer.addInteger(value);
                case Long value -> recordConsumer.addLong(value);
                default -> recordConsumer.addBoolean((Boolean) cell);
            }
        }
    }

    private static final class StreamOutputFile extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        StreamOutputFile(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
