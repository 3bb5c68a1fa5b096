package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.data.read.format.FormatFixtures.TABLE;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getInput;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;
import static org.plastigrid.data.read.format.FormatFixtures.writeFile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;

/** SciPy wrote the files. */
class MatFormatTest {
    @TempDir
    Path directory;

    /** The values are those of scipy.io.loadmat. */
    @Test
    void readsInputsAndTargets() {
        Dataset dataset = SampleData.loadDataset(getPath("x-y.mat"), "");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("0", 6, "1", 6));
        assertThat(getInput(dataset, 0)).startsWith(0.79, 2.54, -0.1).endsWith(1.44);
        assertThat(getInput(dataset, 1)).startsWith(1.05, -0.95, 0.77).endsWith(2.06);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table.mat            | ''
            table-transposed.mat | transpose: true
            rows.mat             | ''
            one-hot.mat          | ''
            struct.mat           | ''
            struct.mat           | variables: [study.X, study.y]
            several.mat          | variables: [X, y]
            two-outputs.mat      | variables: X
            """)
    void readsEachLayoutAsTheSameTable(String name, String keys) throws IOException {
        assertThat(SampleData.loadDataset(getPath(name), keys).getFingerprint())
                .isEqualTo(SampleData.loadDataset(writeFile(directory.resolve("table.csv"), TABLE), "")
                        .getFingerprint());
    }

    @Test
    void readsCellArrayOfStringsAsClasses() {
        Dataset dataset = SampleData.loadDataset(getPath("cellstr.mat"), "");

        assertThat(dataset.getClasses()).containsExactly("a", "b", "c");
        assertThat(dataset.getTargets()).containsExactly(0, 1, 2, 0, 2, 1);
    }

    @Test
    void takesOrientationOfSquareInputsFromTranspose() {
        assertThat(getInput(SampleData.loadDataset(getPath("square.mat"), "transpose: false"), 0))
                .containsExactly(0, 9, 36);
        assertThat(getInput(SampleData.loadDataset(getPath("square.mat"), "transpose: true"), 0))
                .containsExactly(0, 1, 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version-7.3.mat      |                   | version 7.3            | -v7
            several.mat          |                   | X (6 x 2 double)       | variables: [INPUTS, TARGETS]
            axis.mat             |                   | wavelengths (1 x 6     | variables: TABLE
            square.mat           |                   | rows or its columns    | transpose: true
            means.mat            |                   | mu (1 x 3 double)      | variables: TABLE
            two-outputs.mat      |                   | T (6 x 2 double)       | variables: TABLE
            two-outputs.mat      | variables: [X, T] | T (6 x 2 double)       | neither a vector nor one-hot
            three-dimensions.mat |                   | X (6 x 2 x 2 double)   | two-dimensional
            complex.mat          |                   | complex                | real
            rows.mat             | transpose: true   | number of samples      | remove transpose
            rows.mat             | variables: [X, Y] | no variable "Y"        | y (1 x 6 uint8)
            rows.mat             | variables: names  | holds no numbers       | variables
            keel.dat             | format: mat       | not a level-5 MAT-file | -v7
            """)
    void rejectsAmbiguousOrUnsupportedFile(String name, String keys, String cause, String hint) {
        assertRejected(getPath(name), keys, name + ": ", cause, hint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table.mat", "struct.mat"})
    void rejectsTruncatedFile(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(getPath(name));

        assertRejected(
                Files.write(directory.resolve(name), Arrays.copyOf(bytes, 200)), "", "cannot be read as a MAT-file");
    }
}
