package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.data.read.format.FormatFixtures.TABLE;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getInput;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;
import static org.plastigrid.data.read.format.FormatFixtures.writeFile;
import static org.plastigrid.data.read.format.FormatFixtures.writeLines;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;

/** A table in a ZIP archive, a workbook or part files must have the fingerprint that it has as one CSV file. */
class ContainerFormatsTest {
    @TempDir
    Path directory;

    private void assertEqualsTable(Path file, String keys) throws IOException {
        assertThat(SampleData.loadDataset(file, keys).getFingerprint())
                .isEqualTo(SampleData.loadDataset(writeFile(directory.resolve("table.csv"), TABLE), "")
                        .getFingerprint());
    }

    private Path writeArchive(byte[] content, String... names) throws IOException {
        Path file = directory.resolve("archive.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(content);
            }
        }
        return file;
    }

    private Path writeArchive(String... names) throws IOException {
        return writeArchive(TABLE.getBytes(StandardCharsets.UTF_8), names);
    }

    private Path writeParts(String... parts) throws IOException {
        for (int index = 0; index < parts.length; index++) {
            writeLines(directory.resolve("output/part-0000" + index + "-c000.csv"), parts[index]);
        }
        writeFile(directory.resolve("output/.part-00000-c000.csv.crc"), "crc");
        return writeFile(directory.resolve("output/_SUCCESS"), "").getParent();
    }

    /** The values are those that unzip prints. */
    @Test
    void readsZippedCsv() {
        assertThat(getInput(SampleData.loadDataset(getPath("table.csv.zip"), ""), 0))
                .hasSize(20)
                .startsWith(-0.26, 1.77);
    }

    @Test
    void readsOnlyDataFileOfArchiveInItsOwnFormat() throws IOException {
        assertEqualsTable(writeArchive("README.txt", "d/t.names", "d/t.data", "__MACOSX/d/._t.data"), "format: csv");
        assertEqualsTable(writeArchive(Files.readAllBytes(getPath("no-styles.xlsx")), "t.xlsx"), "");
        assertEqualsTable(
                writeArchive(Files.readAllBytes(getPath("table-transposed.mat")), "t.mat"), "transpose: true");
    }

    @Test
    void rejectsArchiveWithoutExactlyOneTable() throws IOException {
        assertRejected(writeArchive("train.csv", "test.csv"), "", "2 files (train.csv, test.csv)");
        assertRejected(writeArchive("README"), "", "no data file");
        assertRejected(writeArchive("mimetype", "content.xml"), "", "OpenDocument");
        assertRejected(writeArchive(Files.readAllBytes(getPath("table.csv.zip")), "inner.zip"), "", "inside another");
    }

    @Test
    void rejectsTruncatedArchive() throws IOException {
        byte[] bytes = Arrays.copyOf(Files.readAllBytes(getPath("table.csv.zip")), 200);

        assertRejected(Files.write(directory.resolve("t.zip"), bytes), "", "cannot be read as a ZIP archive");
    }

    @Test
    void readsPartFilesWithHeaders() throws IOException {
        Path parts = writeParts("", "a,b,c/0.5,7,1", "a,b,c", "a,b,c/-1.25,0,2/3,,3/0,2.5,1");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(parts.resolve("part-00004.csv.gz")))) {
            out.write("a,b,c\n8,-4,3\n1.5,6,2\n".getBytes(StandardCharsets.UTF_8));
        }

        assertEqualsTable(parts, "");
    }

    @Test
    void keepsEqualFirstRowsOfPartFilesWithoutHeaders() throws IOException {
        assertThat(getInput(SampleData.loadDataset(writeParts("5,p/2,q", "5,p/3,q/1,p"), ""), 0))
                .containsExactly(5, 2, 5, 3, 1);
    }

    @Test
    void readsPartitionDirectoriesAsColumns() throws IOException {
        writeLines(directory.resolve("output/c=p/part-00000.csv"), "a,b/1,2/3,4");
        writeLines(directory.resolve("output/c=q%2Fr/part-00000.csv"), "a,b/5,6");
        Dataset dataset = SampleData.loadDataset(directory.resolve("output"), "target: c");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("p", 2, "q/r", 1));
        assertThat(getInput(dataset, 1)).containsExactly(2, 4, 6);
    }

    @Test
    void rejectsPartFilesThatAreNotOneTable() throws IOException {
        assertRejected(writeParts("a,b,c/1,2,p/3,4,q", "b,a,c/5,6,p"), "", "part-00001-c000.csv:1: ", "header");
        assertRejected(writeParts("a,b,c/1,2,p/3,4,q/2,2,p/1,1,q", "a,b,c/5,6"), "", "part-00001-c000.csv:2: has 2");
        assertRejected(writeParts("Title/a,b,c/1,2,p/3,4,q", "Title/a,b,c/5,6,p"), "", "lines above the table");
        assertRejected(writeParts("1 1:2/0 1:3", "1 1:4"), "", "only as Parquet or delimited text");
        writeFile(directory.resolve("splits/train.csv"), TABLE);
        assertRejected(
                writeFile(directory.resolve("splits/test.csv"), TABLE).getParent(), "", "test.csv", "one data file");
    }

    @Test
    void rejectsPartFilesOfStreamingSink() throws IOException {
        writeFile(directory.resolve("output/_spark_metadata/0"), "v1");

        assertRejected(writeParts("a,c/1,p/2,q"), "", "Structured Streaming");
    }

    @Test
    void rejectsOrcByName() throws IOException {
        Files.copy(getPath("table.orc"), directory.resolve("part-00000.snappy.orc"));

        assertRejected(getPath("table.orc"), "", "is an ORC file");
        assertRejected(directory, "", "is an ORC file");
    }

    /** openpyxl wrote the workbooks. The date column is not an input. */
    @ParameterizedTest
    @ValueSource(strings = {"no-styles.xlsx", "date-format-31.xlsx"})
    void readsWorkbook(String name) throws IOException {
        assertEqualsTable(getPath(name), "");
    }

    @Test
    void rejectsIsoDateCellsByName() {
        assertRejected(getPath("iso-dates.xlsx"), "", "iso-dates.xlsx:2: ", "ISO 8601");
    }
}
