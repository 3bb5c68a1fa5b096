package org.plastigrid.spark.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Schema;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.data.load.DatasetLoader;
import org.plastigrid.data.read.PartFile;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.spark.FaultyFileSystem.Bucket;
import org.plastigrid.spark.FaultyFileSystem.Overwrite;

class ParquetDataFormatTest {
    private static final Path ROOT = Path.of(System.getProperty("plastigrid.root"));
    private static final Path WBCD = ROOT.resolve("data-samples/wbcd.csv");

    @TempDir
    Path directory;

    private static Dataset loadDataset(Path file, String keys) {
        return DatasetLoader.load(
                DataSpec.from(ConfigNode.parse("{path: '" + file + "', " + keys + "}", "study.yaml")),
                Optional.empty(),
                Source.of(file));
    }

    /** Some rows of wbcd.csv, with or without their class. */
    private static void writeParquet(Path file, List<String> rows, boolean withClass) throws IOException {
        List<String> names = List.of(Files.readAllLines(WBCD).get(0).split(","));
        MessageType schema = MessageTypeParser.parseMessageType(names.subList(0, 10).stream()
                .map(name -> "optional int32 " + name + ";")
                .collect(Collectors.joining("", "message m {", withClass ? "required binary class (STRING);}" : "}")));
        Files.createDirectories(file.getParent());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .build()) {
            for (String row : rows) {
                String[] cells = row.split(",");
                Group group = new SimpleGroup(schema);
                IntStream.range(0, 10)
                        .filter(i -> !cells[i].isEmpty())
                        .forEach(i -> group.add(i, Integer.parseInt(cells[i])));
                writer.write(withClass ? group.append("class", cells[10]) : group);
            }
        }
    }

    private static List<String> readCsvRows() throws IOException {
        return Files.readAllLines(WBCD).subList(1, 700);
    }

    @Test
    void readsFileOrDirectoryAsSameTableAsCsv() throws IOException {
        writeParquet(directory.resolve("one.parquet"), readCsvRows(), true);
        writeParquet(directory.resolve("parts/part-0.parquet"), readCsvRows().subList(0, 300), true);
        writeParquet(directory.resolve("parts/part-1.parquet"), List.of(), true);
        writeParquet(directory.resolve("parts/part-2.parquet"), readCsvRows().subList(300, 699), true);
        Files.createFile(directory.resolve("parts/_SUCCESS"));

        assertThat(Stream.of("one.parquet", "parts"))
                .map(name -> loadDataset(directory.resolve(name), "").getFingerprint())
                .containsOnly(loadDataset(WBCD, "").getFingerprint());
    }

    @Test
    void readsPartitionDirectoriesAsColumns() throws IOException {
        writeParquet(
                directory.resolve("class=a%2Fb/part.parquet"), readCsvRows().subList(0, 30), false);
        writeParquet(directory.resolve("class=c/part.parquet"), readCsvRows().subList(30, 50), false);

        assertThat(loadDataset(directory, "").getMetadata().classCounts())
                .containsExactly(entry("a/b", 30), entry("c", 20));
    }

    /** The file is made by make_types.py. */
    @Test
    void readsEveryPyarrowType() throws IOException {
        Path file = directory.resolve("types.parquet");
        try (InputStream in = getClass().getResourceAsStream("types.parquet")) {
            Files.copy(in, file);
        }
        Dataset dataset = loadDataset(file, "ignore: vector");

        for (String name : List.of("half", "single", "money", "digits")) {
            assertThat(dataset.getInputs().column(name).asNumbers()).as(name).containsExactly(0.5, -2, Double.NaN);
        }
        assertThat(dataset.getInputs().column("unsigned").asNumbers()).containsExactly(1, 2, 4e9);
        assertThat(((Column.Categorical) dataset.getInputs().column("flag")).levels())
                .containsExactly("false", "true");
        assertThat(dataset.getSchema().getFields(Schema.Role.UNUSED))
                .map(Schema.Field::name)
                .containsExactly("day", "moment", "vector", "sample");
        assertThat(dataset.getClasses()).containsExactly("p", "q");
        assertThatThrownBy(() -> loadDataset(file, ""))
                .hasMessageContainingAll("types.parquet:1: ", "\"vector\" holds lists");
    }

    @Test
    void readsExactTableOrRejectsCorruptFile() throws IOException {
        Path file = directory.resolve("t.parquet");
        writeParquet(file, readCsvRows(), true);
        byte[] valid = Files.readAllBytes(file);
        String expectedFingerprint = loadDataset(WBCD, "").getFingerprint();
        Random random = new Random(1);
        int rejectedCount = 0;
        for (int iteration = 0; iteration < 300; iteration++) {
            byte[] bytes =
                    iteration % 5 == 0 ? Arrays.copyOf(valid, 1 + random.nextInt(valid.length - 1)) : valid.clone();
            int offset = random.nextInt(bytes.length);
            bytes[offset] ^= (byte) (1 + random.nextInt(255));
            try {
                assertThat(loadDataset(Files.write(file, bytes), "").getFingerprint())
                        .as("trial %d, offset %d of %d", iteration, offset, bytes.length)
                        .isEqualTo(expectedFingerprint);
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith(file.toString()).hasMessageNotContaining("Exception");
                rejectedCount++;
            }
        }
        assertThat(rejectedCount).isBetween(150, 299);
    }

    @Test
    void readsPublishedPenguinsDataset() {
        Path file = ROOT.resolveSibling("shared").resolve("data/formats/penguins.parquet");
        assumeTrue(Files.exists(file), "needs the public file ../shared/data/formats/penguins.parquet");

        assertThat(loadDataset(file, "target: species").getMetadata().formatSummary())
                .isEqualTo("penguins: classification, 344 rows, 6 inputs, 19 missing cells");
    }

    @Test
    void readsParquetFileInZipArchive() throws IOException {
        Path file = directory.resolve("t.parquet");
        writeParquet(file, readCsvRows(), true);
        Path archive = directory.resolve("t.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("t.parquet"));
            Files.copy(file, zip);
        }

        assertThat(loadDataset(archive, "").getFingerprint())
                .isEqualTo(loadDataset(WBCD, "").getFingerprint());
    }

    @Test
    void distinguishesReadErrorAndOutOfMemoryErrorFromCorruption() throws IOException {
        Path file = directory.resolve("t.parquet");
        writeParquet(file, readCsvRows(), true);
        Bucket bucket = new Bucket(Overwrite.RENAME);
        bucket.getObjects().put("/t.parquet", Files.readAllBytes(file));
        List<PartFile> parts = List.of(new PartFile(bucket.locate("t.parquet"), Map.of()));
        MemoryBudget budget = new MemoryBudget(1 << 30, 1);

        bucket.setInterceptor((operation, _) -> {
            if (operation.equals("read")) {
                throw new IOException("connection reset");
            }
        });
        assertThatThrownBy(() -> new ParquetCursor(parts, budget))
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("connection reset");

        bucket.setInterceptor((operation, _) -> {
            if (operation.equals("read")) {
                throw new OutOfMemoryError("Java heap space");
            }
        });
        assertThatThrownBy(() -> new ParquetCursor(parts, budget)).isInstanceOf(OutOfMemoryError.class);
    }
}
