package org.plastigrid.spark.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** The Parquet files are written by make_types.py; types.parquet has 3 rows. */
class UnsupportedParquetTest {
    private static final String DATA_FILE = "warehouse/table/data/year=2024/part-0.parquet";

    @TempDir
    Path directory;

    private void copyResource(String name, String path) throws IOException {
        Files.createDirectories(directory.resolve(path).getParent());
        try (InputStream in = getClass().getResourceAsStream(name)) {
            Files.copy(in, directory.resolve(path));
        }
    }

    private void createTable(String metadataFile) throws IOException {
        copyResource("types.parquet", DATA_FILE);
        Path metadata = directory.resolve("warehouse/table").resolve(metadataFile);
        Files.createDirectories(metadata.getParent());
        Files.writeString(metadata, "{}");
    }

    private int countRows(String path) throws IOException {
        return countRows(Source.of(directory.resolve(path)));
    }

    private static int countRows(Source source) throws IOException {
        int rowCount = 0;
        try (RowCursor rows = DataFormats.open(source, ReadOptions.NONE)) {
            while (rows.next()) {
                rowCount++;
            }
        }
        return rowCount;
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, Delta Lake",
        "metadata/v1.metadata.json, Iceberg",
        "metadata/00001-8d3f6c1e-5b1a-4c55-9a57-0c1f2e3d4b5a.gz.metadata.json, Iceberg",
        ".hoodie/hoodie.properties, Hudi"
    })
    void rejectsTransactionalTableAtEveryLevel(String metadataFile, String format) throws IOException {
        createTable(metadataFile);

        for (Path path = Path.of(DATA_FILE); path != null; path = path.getParent()) {
            String level = path.toString();
            assertThatThrownBy(() -> countRows(level), level)
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(format, "deleted or overwritten rows");
        }
    }

    @Test
    void rejectsDirectoriesOfStreamingSinkButReadsOneFile() throws IOException {
        createTable("_spark_metadata/0");

        assertThatThrownBy(() -> countRows("warehouse/table")).hasMessageContaining("Structured Streaming");
        assertThatThrownBy(() -> countRows("warehouse/table/data")).hasMessageContaining("Structured Streaming");
        assertThat(countRows(DATA_FILE)).isEqualTo(3);
    }

    @Test
    void readsParquetBesideUnrelatedMetadataAndBesideTable() throws IOException {
        createTable("metadata/survey.metadata.json");
        Files.createDirectories(directory.resolve("warehouse/other/_delta_log"));

        assertThat(countRows("warehouse/table/data")).isEqualTo(3);
    }

    /** ViewFs mounts a local directory, so that the ancestors are Hadoop paths up to the root. */
    @Test
    void searchesAncestorsOnHadoopFileSystem() throws IOException {
        createTable("notes.txt");
        Source file = StoragePath.of(
                "viewfs://formats/mount/" + DATA_FILE,
                Map.of(
                        "fs.viewfs.mounttable.formats.link./mount",
                        directory.toUri().toString()));
        assertThat(countRows(file)).isEqualTo(3);

        Files.createDirectory(directory.resolve("warehouse/table/_delta_log"));
        assertThatThrownBy(() -> countRows(file)).hasMessageContaining("mount/warehouse/table/_delta_log");
    }

    @Test
    void rejectsBrotliByName() throws IOException {
        copyResource("brotli.parquet", "t.parquet");

        assertThatThrownBy(() -> countRows("t.parquet"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("compressed with BROTLI", "Snappy")
                .hasMessageNotContaining("Exception");
    }
}
