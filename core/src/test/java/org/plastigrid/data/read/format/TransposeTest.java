package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plastigrid.data.read.format.FormatFixtures.TABLE;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getInput;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;
import static org.plastigrid.data.read.format.FormatFixtures.writeFile;
import static org.plastigrid.data.read.format.FormatFixtures.writeLines;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;

class TransposeTest {
    private static final String TRANSPOSED = "a,0.5,-1.25,3,0,8,1.5/b,7,0,NA,2.5,-4,6/c,1,2,3,1,3,2";

    @TempDir
    Path directory;

    private void assertEqualsTable(Path file) throws IOException {
        assertThat(SampleData.loadDataset(file, "transpose: true").getFingerprint())
                .isEqualTo(SampleData.loadDataset(writeFile(directory.resolve("table.csv"), TABLE), "")
                        .getFingerprint());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TRANSPOSED,
                "Measured in May, 2024/" + TRANSPOSED,
                "id,s1,s2,s3,s4,s5,s6/" + TRANSPOSED,
                "s1,s2,s3,s4,s5,s6/" + TRANSPOSED,
                "0,5;-1,25;3;0;8;1,5/7;0;;2,5;-4;6/1;2;3;1;3;2"
            })
    void readsEachColumnOfTextAsSample(String lines) throws IOException {
        assertEqualsTable(writeLines(directory.resolve("t"), lines));
    }

    /** The shape and the sum are those of numpy.loadtxt. */
    @Test
    void readsMatrixWithoutNames() {
        Dataset dataset = SampleData.loadDataset(getPath("samples-in-columns.csv"), "transpose: true");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("0", 20, "1", 20));
        assertThat(dataset.getInputs().columns()).hasSize(3);
        assertThat(Arrays.stream(getInput(dataset, 2)).sum()).isCloseTo(-4.88, within(1e-9));
    }

    @Test
    void readsEachColumnOfSheetAsSample() throws IOException {
        Path file = directory.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                var book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 0, "A title");
            int row = 2;
            for (String line : TRANSPOSED.split("/")) {
                int column = 1;
                for (String cell : line.split(",")) {
                    sheet.value(row, column++, cell);
                }
                row++;
            }
        }

        assertEqualsTable(file);
    }

    @Test
    void rejectsShortLineAndTooManyLines() throws IOException {
        Path file = directory.resolve("t");

        assertRejected(writeLines(file, "1,2,3,4/5,6,7/1,1,2,2/0,1,0,1"), "transpose: true", "t:2: has 3 cells");
        assertRejected(writeLines(file, "1,2/".repeat(100_001)), "transpose: true", "100,000 columns");
    }

    @ParameterizedTest
    @CsvSource({"keel.dat, KEEL", "series.ts, .ts", "multilabel.libsvm, LIBSVM", "palette.tif, images"})
    void rejectsFormatThatDeclaresItsSamples(String name, String format) {
        assertRejected(getPath(name), "transpose: true", "data.transpose applies to", format);
    }
}
