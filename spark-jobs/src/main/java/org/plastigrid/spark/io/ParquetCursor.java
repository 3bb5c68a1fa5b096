package org.plastigrid.spark.io;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.FileSchema.ColumnHeader;
import org.plastigrid.data.read.FileSchema.DeclaredType;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.PartFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Json;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** The rows of several Parquet files, in order. A message's line number is the row's number within its file. */
final class ParquetCursor implements RowCursor {
    /** Spark does not bundle the libraries of these codecs, but a cluster may have them. */
    private static final Set<CompressionCodecName> OPTIONAL_CODECS =
            Set.of(CompressionCodecName.BROTLI, CompressionCodecName.LZO);

    /** An element of {@code indexColumns} is a column's name, or an object for an index that is not stored. */
    private record PandasMetadata(
            @SerializedName("index_columns") @Nullable List<JsonElement> indexColumns) {}

    private final Iterator<PartFile> remainingParts;
    private final MemoryBudget memoryBudget;
    private final List<String> columnNames;
    private final FileSchema schema;

    /** By column; null for a partition column, and for one that holds lists or records. */
    private final @Nullable ParquetValueReader[] valueReaders;

    /** The readers that are not null, in the order of the decoder's selection. */
    private ParquetValueReader[] selectedReaders = {};

    private PartFile part;
    private ParquetDecoder decoder;
    private long rowNumber;

    ParquetCursor(List<PartFile> parts, MemoryBudget memoryBudget) throws IOException {
        this.memoryBudget = memoryBudget;
        remainingParts = parts.iterator();
        part = remainingParts.next();
        decoder = openDecoder(part.file());
        columnNames = listColumnNames();
        valueReaders = new ParquetValueReader[columnNames.size()];
        try {
            SizeLimits.checkColumnCount(columnNames.size(), part.file().getLocation());
            schema = createSchema(parts.size());
            preparePart();
        } catch (RuntimeException e) {
            decoder.close();
            throw e;
        }
    }

    private static ParquetDecoder openDecoder(Source file) throws IOException {
        try {
            return new ParquetDecoder(
                    file instanceof StoragePath path ? path.toParquetInputFile() : new SourceInputFile(file));
        } catch (CorruptFileException e) {
            throw createCorruptionError(file.getLocation(), e);
        }
    }

    private List<String> listColumnNames() {
        return Stream.concat(
                        decoder.getSchema().getFields().stream().map(Type::getName), part.partition().keySet().stream())
                .distinct()
                .toList();
    }

    private FileSchema createSchema(int fileCount) {
        // pandas stores its index as the last column, where the target is expected.
        Set<String> indexNames = readPandasIndexNames();
        List<ColumnHeader> columns = new ArrayList<>();
        int targetIndex = -1;
        for (String name : columnNames) {
            boolean isIndex = indexNames.contains(name);
            targetIndex = isIndex ? targetIndex : columns.size();
            columns.add(new ColumnHeader(name, isIndex ? DeclaredType.ROW_NAMES : DeclaredType.UNDECLARED));
        }
        return new FileSchema(
                fileCount == 1 ? "Parquet" : fileCount + " Parquet files",
                columns,
                true,
                targetIndex,
                FileSchema.RowStructure.TABLE,
                List.of());
    }

    private Set<String> readPandasIndexNames() {
        PandasMetadata metadata;
        try {
            metadata = Json.createBuilder()
                    .create()
                    .fromJson(decoder.getKeyValueMetadata().getOrDefault("pandas", "{}"), PandasMetadata.class);
        } catch (JsonParseException e) {
            throw createCorruptionError(
                    part.file().getLocation(), new CorruptFileException("its pandas metadata is invalid", e));
        }
        List<JsonElement> indexColumns = metadata == null ? null : metadata.indexColumns();
        return indexColumns == null
                ? Set.of()
                : indexColumns.stream()
                        .map(column -> column.isJsonPrimitive() ? column.getAsString() : "")
                        .collect(Collectors.toSet());
    }

    /** Checks the current file's codecs and declared sizes, and selects its columns. */
    private void preparePart() {
        checkCodecs();
        for (BlockMetaData rowGroup : decoder.getRowGroups()) {
            SizeLimits.checkMemory(
                    rowGroup.getCompressedSize(), memoryBudget, part.file().getLocation());
        }
        List<String> flatNames =
                columnNames.stream().filter(decoder::hasFlatColumn).toList();
        decoder.selectColumns(flatNames);
        Arrays.setAll(
                valueReaders,
                column -> decoder.hasFlatColumn(columnNames.get(column))
                        ? new ParquetValueReader(decoder.getSchema()
                                .getType(columnNames.get(column))
                                .asPrimitiveType())
                        : null);
        selectedReaders = Stream.of(valueReaders).filter(Objects::nonNull).toArray(ParquetValueReader[]::new);
    }

    private void checkCodecs() {
        decoder.getRowGroups().stream()
                .flatMap(rowGroup -> rowGroup.getColumns().stream())
                .map(ColumnChunkMetaData::getCodec)
                .filter(OPTIONAL_CODECS::contains)
                .distinct()
                .filter(codec ->
                        new Configuration(false).getClassByNameOrNull(codec.getHadoopCompressionCodecClassName())
                                == null)
                .findFirst()
                .ifPresent(codec -> {
                    throw new InputException(
                            part.file().getLocation(),
                            "is Parquet compressed with " + codec
                                    + ", which is not supported; write it with Snappy, Zstandard or gzip compression");
                });
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        while (!readRow()) {
            if (!remainingParts.hasNext()) {
                return false;
            }
            openNextPart();
        }
        rowNumber++;
        return true;
    }

    private boolean readRow() throws IOException {
        for (ParquetValueReader reader : selectedReaders) {
            reader.clear();
        }
        try {
            return decoder.readRow((index, column) -> selectedReaders[index].read(column));
        } catch (CorruptFileException e) {
            throw createCorruptionError(part.file().getLocation() + ":" + (rowNumber + 1), e);
        }
    }

    private void openNextPart() throws IOException {
        decoder.close();
        part = remainingParts.next();
        rowNumber = 0;
        decoder = openDecoder(part.file());
        if (!Set.copyOf(listColumnNames()).equals(Set.copyOf(columnNames))) {
            throw new InputException(
                    part.file().getLocation(),
                    "has other columns than the directory's first file; keep one table in each directory");
        }
        preparePart();
    }

    @Override
    public double getNumber(int column) {
        ParquetValueReader reader = valueReaders[column];
        return reader == null ? NumberParser.parse(getText(column)) : reader.getNumber();
    }

    @Override
    public String getText(int column) {
        ParquetValueReader reader = valueReaders[column];
        String text = reader == null ? part.partition().get(columnNames.get(column)) : reader.getText();
        if (text == null) {
            throw new InputException(
                    getLocation(),
                    "the column \"" + columnNames.get(column)
                            + "\" holds lists or records; give each element its own column, or list it under ignore");
        }
        return text;
    }

    @Override
    public String getLocation() {
        return part.file().getLocation() + ":" + Math.max(1, rowNumber);
    }

    private static InputException createCorruptionError(String location, CorruptFileException cause) {
        return new InputException(
                location, "is not readable Parquet (" + cause.getMessage() + "); write or copy it again", cause);
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }
}
