package org.plastigrid.data.read;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

class SizeLimitsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b/1,2/         | 7           | 5000000 | 4,000,000 characters
            a,b/1,2/         | /           | 5000000 | blank lines
            a,b/1,2/3,"      | xxxxxxx/    | 2000000 | quote
            a,b/1,2/         | ,/          | 4000002 | empty rows
            a                | ,1          | 100000  | 100,000 columns
            1 1:1/0 1:2/     | 1 100001:1/ | 1       | 100,000 columns
            1 1:1/0 1:2/     | 1 99999:1/  | 3000    | 250,000,000 cells
            200000 lvq/      | `1 `        | 200000  | 100,000 columns
            """)
    void rejectsDataAboveLimit(String start, String repeated, int repeatCount, String limit) throws IOException {
        Path file =
                Files.writeString(directory.resolve("t"), (start + repeated.repeat(repeatCount)).replace('/', '\n'));

        assertThatThrownBy(() -> SampleData.loadDataset(file, ""))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("(?s).*t:\\d+: .*" + limit + ".*");
    }

    @Test
    void rejectsTableAboveThreeQuartersOfMemoryBudget() {
        MemoryBudget budget = new MemoryBudget(400 << 20, 1);

        assertThatNoException().isThrownBy(() -> SizeLimits.checkMemory(300 << 20, budget, "t:1000"));
        assertThatThrownBy(() -> SizeLimits.checkMemory((300 << 20) + 1, budget, "t:1000"))
                .hasMessageContainingAll(
                        "t:1000: ", "more memory than the Java heap of 400 MB", "spark.driver.memory=1024m");
    }

    @ParameterizedTest
    @CsvSource({
        "table.mat, false, more memory",
        "samples-in-columns.csv, true, more memory",
        "no-styles.xlsx, false, too large for the Java heap",
        "palette.tif, false, downscale it"
    })
    void appliesMemoryBudgetToFormatThatBuffersItsFile(String name, boolean transpose, String expectedMessage) {
        Source file = Source.of(SampleData.ROOT
                .resolve("core/src/test/resources/org/plastigrid/data/formats")
                .resolve(name));
        ReadOptions options = ReadOptions.fromMap(Map.of("transpose", transpose), "test");

        assertThatThrownBy(() -> {
                    try (RowCursor cursor = DataFormats.open(file, options, Set.of(), new MemoryBudget(100, 1))) {
                        cursor.next();
                        cursor.getImage(0);
                    }
                })
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, expectedMessage);
    }

    @Test
    void rejectsTooManyClassesOrCategories() throws IOException {
        Path file = Files.write(
                directory.resolve("t"),
                IntStream.range(0, 10_002)
                        .mapToObj(i -> "w" + i / 2 + "," + i % 2)
                        .toList());

        assertThatThrownBy(() -> SampleData.loadDataset(file, "header: false"))
                .hasMessageContaining("5,001 categories");
        assertThatThrownBy(() -> SampleData.loadDataset(file, "header: false, target: 1"))
                .hasMessageContaining("5,001 classes");
    }

    @Test
    void rejectsStudyFileAboveLimit() throws IOException {
        Path large = Files.writeString(directory.resolve("s.yaml"), "#".repeat((2 << 20) + 1));
        String aliases = IntStream.range(1, 10)
                .mapToObj(i -> "k" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "1]\n")
                .collect(Collectors.joining("", "k0: &a0 1\n", ""));

        assertThatThrownBy(() -> ConfigNode.readText(Source.of(large))).hasMessageContaining("at most 2 MB");
        assertThatThrownBy(() -> ConfigNode.parse(aliases, "s.yaml")).hasMessageContaining("at most 500,000 values");
        assertThatThrownBy(() -> ConfigNode.parse("[".repeat(100_000), "s.yaml"))
                .hasMessageContaining("at most 16 levels");
        assertThatThrownBy(() -> ConfigNode.parse("a: &a [*a]", "s.yaml")).isInstanceOf(InputException.class);
    }
}
