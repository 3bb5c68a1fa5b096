package org.plastigrid.spark.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.BadConfigurationException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.plastigrid.input.IoErrors;

/**
 * Decodes the flat columns of one Parquet file row by row, and verifies the page checksums of all columns. A format or
 * checksum error is a {@link CorruptFileException}; a failure of the file system is any other {@link IOException}.
 */
final class ParquetDecoder implements Closeable {
    /** Receives the selected columns' values. */
    @FunctionalInterface
    interface ValueHandler {
        /** {@code reader} is at a value that is not null, of the column at {@code columnIndex} of the selection. */
        void accept(int columnIndex, ColumnReader reader);
    }

    private final MonitoredInputFile file;
    private final ParquetFileReader fileReader;
    private final MessageType schema;
    private List<String> selectedNames = List.of();
    private ColumnReader[] columnReaders = {};
    private long remainingRowCount;

    ParquetDecoder(InputFile input) throws IOException {
        file = new MonitoredInputFile(input);
        fileReader = callLibrary(() -> ParquetFileReader.open(
                file,
                HadoopReadOptions.builder(new Configuration(false))
                        .usePageChecksumVerification()
                        .build()));
        schema = fileReader.getFileMetaData().getSchema();
        try {
            requireChunksWithinFile();
        } catch (IOException e) {
            fileReader.close();
            throw e;
        }
    }

    MessageType getSchema() {
        return schema;
    }

    Map<String, String> getKeyValueMetadata() {
        return fileReader.getFileMetaData().getKeyValueMetaData();
    }

    List<BlockMetaData> getRowGroups() {
        return fileReader.getRowGroups();
    }

    long getRowCount() {
        return fileReader.getRecordCount();
    }

    /** Whether the file has a column {@code name} that holds neither lists nor records. */
    boolean hasFlatColumn(String name) {
        return schema.containsField(name)
                && schema.getType(name).isPrimitive()
                && !schema.getType(name).isRepetition(Type.Repetition.REPEATED);
    }

    /** Selects the flat columns to decode. Call it before the first row. */
    void selectColumns(List<String> names) {
        selectedNames = List.copyOf(names);
    }

    /** Passes the next row's values that are not null to {@code handler}. Returns false after the last row. */
    boolean readRow(ValueHandler handler) throws IOException {
        while (remainingRowCount <= 0) {
            if (!readRowGroup()) {
                return false;
            }
        }
        remainingRowCount--;
        // The library decodes a value when the handler asks for it.
        return callLibrary(() -> {
            for (int index = 0; index < columnReaders.length; index++) {
                ColumnReader reader = columnReaders[index];
                if (reader.getCurrentDefinitionLevel() == reader.getDescriptor().getMaxDefinitionLevel()) {
                    handler.accept(index, reader);
                }
                reader.consume();
            }
            return true;
        });
    }

    private boolean readRowGroup() throws IOException {

        Optional<PageReadStore> pages = callLibrary(() -> Optional.ofNullable(fileReader.readNextRowGroup()));
        if (pages.isEmpty()) {
            return false;
        }
        columnReaders = callLibrary(() -> {
            ColumnReadStore store = new ColumnReadStoreImpl(
                    pages.get(),
                    new DummyRecordConverter(schema).getRootConverter(),
                    schema,
                    fileReader.getFileMetaData().getCreatedBy());
            return selectedNames.stream()
                    .map(name -> store.getColumnReader(schema.getColumnDescription(new String[] {name})))
                    .toArray(ColumnReader[]::new);
        });
        remainingRowCount = pages.get().getRowCount();
        return true;
    }

    /** The library allocates a column chunk's declared size before it reads, so a corrupt size would exhaust the heap. */
    private void requireChunksWithinFile() throws IOException {
        // The library decodes a chunk's metadata on first use.
        List<Long> chunkSizes = callLibrary(() -> getRowGroups().stream()
                .flatMap(rowGroup -> rowGroup.getColumns().stream())
                .map(ColumnChunkMetaData::getTotalSize)
                .toList());
        for (long size : chunkSizes) {
            if (size < 0 || size > file.getLength()) {
                throw new CorruptFileException(
                        "a column chunk declares " + size + " bytes, but the file has " + file.getLength());
            }
        }
    }

    private <T> T callLibrary(IoCall<T> call) throws IOException {
        try {
            return call.call();
        } catch (BadConfigurationException missingCodec) {
            throw new IOException(missingCodec.getMessage(), missingCodec);
        } catch (IOException | RuntimeException e) {
            OutOfMemoryError outOfMemory = ExceptionUtils.throwableOfType(e, OutOfMemoryError.class);
            if (outOfMemory != null) {
                throw outOfMemory;
            }
            IOException failure = file.findFileSystemFailure().orElse(null);
            if (failure == null || failure instanceof ChecksumException) {
                throw new CorruptFileException(IoErrors.describeParseFailure(e), e);
            }
            throw new IOException(IoErrors.describe(failure), failure);
        }
    }

    @Override
    public void close() throws IOException {
        fileReader.close();
    }
}
