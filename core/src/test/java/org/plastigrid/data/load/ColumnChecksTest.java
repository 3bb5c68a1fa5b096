package org.plastigrid.data.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.UnseenCategories;
import org.plastigrid.input.InputException;

/** Columns that leak the target or are ambiguous. The expected values follow from how each table is constructed. */
class ColumnChecksTest {
    @TempDir
    Path directory;

    private Path writeTable(String name, String header, int rowCount, IntFunction<String> formatRow)
            throws IOException {
        return Files.writeString(
                directory.resolve(name),
                IntStream.range(0, rowCount)
                        .mapToObj(formatRow)
                        .collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private Path writeTable(String header, int rowCount, IntFunction<String> formatRow) throws IOException {
        return writeTable("data.csv", header, rowCount, formatRow);
    }

    private static List<String> loadInputNames(Path file, String keys) {
        Dataset dataset = SampleData.loadDataset(file, keys);
        List<String> names =
                dataset.getInputs().columns().stream().map(Column::name).toList();
        assertThat(dataset.getSchema().getFields(Schema.Role.INPUT))
                .map(Schema.Field::name)
                .isEqualTo(names);
        return names;
    }

    /** An unordered fraction between 0 and 10. */
    private static double computeNoise(int row) {
        return (row * 37 % 101) / 10.0;
    }

    private static int toIndicator(boolean condition) {
        return condition ? 1 : 0;
    }

    /** The layout of UCI Steel Plates Faults: two steel types that sum to 1, and then one column for each fault. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            target: bump                   | x a300 a400
            target: stain                  | x a300 a400
            categorical: [scratch, stain]  | x a300 a400
            task: regression               | x a300 a400
            keep: [scratch, stain]         | x a300 a400 scratch stain
            target: x                      | a300 a400 scratch stain bump
            """)
    void excludesOtherColumnsOfOneHotTarget(String keys, String expected) throws IOException {
        Path file = writeTable(
                "x,a300,a400,scratch,stain,bump",
                30,
                i -> "%s,%d,%d,%d,%d,%d"
                        .formatted(
                                computeNoise(i),
                                i % 2,
                                1 - i % 2,
                                toIndicator(i % 3 == 0),
                                toIndicator(i % 3 == 1),
                                toIndicator(i % 3 == 2)));

        assertThat(loadInputNames(file, keys)).containsExactly(expected.split(" "));
    }

    @Test
    void recognisesOneHotColumnsAsPandasWritesThem() throws IOException {
        Path file = writeTable(
                "x,is_a,is_b,is_c",
                30,
                i -> computeNoise(i)
                        + List.of(",True,False,False", ",False,True,False", ",False,False,True")
                                .get(i % 3));

        assertThat(loadInputNames(file, "")).containsExactly("x");
    }

    @Test
    void keepsIndicatorsThatMatchByChanceOrOnlyExcludeTheTarget() throws IOException {
        // One in C(6, 3) = 20 columns with three ones is the complement of the target.
        assertThat(loadInputNames(
                        writeTable("x,flag,y", 6, i -> computeNoise(i) + "," + i % 2 + "," + (1 - i % 2)), ""))
                .containsExactly("x", "flag");
        assertThat(loadInputNames(
                        writeTable(
                                "x,flag,y",
                                60,
                                i -> computeNoise(i) + "," + toIndicator(i % 3 == 0) + "," + toIndicator(i % 3 == 1)),
                        ""))
                .containsExactly("x", "flag");
    }

    /** {@code date -ud 2024-01-01 +%s} gives 1704067200, and MATLAB's datenum of that day is 739252. */
    @ParameterizedTest
    @CsvSource({
        "timestamp, 1704067200, 60, false, true",
        "createdAt, 1704067200000, 500, false, true",
        "time, 1704067200000000000, 1000000000, false, true",
        "Timestamp (ms), 0, 20, false, true",
        "v, 1704067200, 60, true, true",
        "v, 20240101, 1, false, true",
        "recorded, 20240101120000, 1, false, true",
        "month, 202401, 0, false, true",
        "VisitDate, 739252, 1, false, true",
        "revenue, 1704067200, 60, false, false",
        "population, 20240101, 7, false, false",
        "time, 25000, 3, false, false",
        "timestamp_gap, 5, 3, false, false"
    })
    void excludesDatesStoredAsNumbers(String name, long first, long step, boolean sorted, boolean isDate)
            throws IOException {
        Path file = writeTable(
                "x," + name + ",class",
                24,
                i -> computeNoise(i) + "," + (first + step * (sorted ? i : i * 5 % 24)) + "," + i % 2);

        assertThat(loadInputNames(file, "").contains(name)).isEqualTo(!isDate);
        assertThat(loadInputNames(file, "keep: 2")).contains(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"piID", "ID", "pipe_id", "id.ratio"})
    void usesAFractionalColumnThatIsNamedAsAnIdentifier(String name) throws IOException {
        assertThat(loadInputNames(
                        writeTable("x," + name + ",class", 12, i -> i % 5 + "," + computeNoise(i) + "," + i % 2), ""))
                .containsExactly("x", name);
        assertThat(SampleData.loadDataset(writeTable("x," + name, 12, i -> i % 5 + "," + computeNoise(i)), "")
                        .getTask())
                .isEqualTo(Task.REGRESSION);
        assertThat(loadInputNames(
                        writeTable(
                                "x," + name + ",class",
                                300,
                                i -> i % 5 + "," + (i == 0 ? "1.5" : "s" + i / 2 * 2 + "-" + i % 2) + "," + i % 2),
                        ""))
                .containsExactly("x");
    }

    @Test
    void excludesRecodedClassButNotSeparatingInput() throws IOException {
        Path file = writeTable(
                "separating,code,name,feathers,class",
                30,
                i -> "%s,%d,%s,%d,c%d"
                        .formatted(
                                20 * (i % 3) + computeNoise(i),
                                100 * (i % 3),
                                List.of("ant", "bee", "owl").get(i % 3),
                                toIndicator(i % 3 == 2),
                                i % 3));
        assertThat(loadInputNames(file, "")).containsExactly("separating", "feathers");
        assertThat(loadInputNames(file, "keep: code")).containsExactly("separating", "code", "feathers");
        assertThat(loadInputNames(file, "ignore: [separating, code, feathers]")).containsExactly("name");

        writeTable(
                "x,a,b,c,class",
                30,
                i -> computeNoise(i)
                        + List.of(",1,0,0,a", ",0,1,0,b", ",0,0,1,c").get(i % 3));
        assertThat(loadInputNames(file, "")).containsExactly("x");
    }

    @ParameterizedTest
    @CsvSource({"IC50_nM, pIC50, false", "price, log_price, false", "dose, response, true", "column_2, column_3, true"})
    void excludesMonotonicTransformOnlyIfNamedAfterTarget(String input, String target, boolean isInput)
            throws IOException {
        Path file = writeTable(
                "x," + input + "," + target,
                30,
                i -> i % 7 + "," + Math.pow(10, -computeNoise(i)) + "," + computeNoise(i));

        assertThat(loadInputNames(file, "").contains(input)).isEqualTo(isInput);
    }

    @Test
    void excludesOrRejectsSerialNumberThatLeaksClass() throws IOException {
        IntFunction<String> sortedByClass = i -> (1000 + 7 * i) + "," + computeNoise(i) + "," + i / 30;

        assertThat(loadInputNames(writeTable("Sample No,x,class", 60, sortedByClass), ""))
                .containsExactly("x");
        Path file = writeTable("specimen,x,class", 60, sortedByClass);
        assertThatThrownBy(() -> SampleData.loadDataset(file, ""))
                .hasMessageContainingAll("\"specimen\"", "under ignore", "under keep");
        assertThat(loadInputNames(file, "keep: specimen")).containsExactly("specimen", "x");
        assertThat(loadInputNames(writeTable("area,x,class", 60, i -> sortedByClass.apply(i * 7 % 60)), ""))
                .containsExactly("area", "x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-999", "-9999", "9999", "999", "99", "-99", "-9", "999.9", "-999.25"})
    void rejectsRepeatedSentinelUnlessMissingValuesIsSet(String sentinel) throws IOException {
        Path file = writeTable("x,y", 30, i -> (i % 10 == 4 ? sentinel : computeNoise(i)) + "," + computeNoise(i + 50));

        assertThatThrownBy(() -> SampleData.loadDataset(file, ""))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(sentinel + " occurs 3 times in \"x\"", "missing_values: [" + sentinel + "]");
        assertThatThrownBy(() -> SampleData.loadDataset(file, "missing_values: n.d."))
                .hasMessageContaining("occurs 3 times");
        assertThat(SampleData.loadDataset(file, "missing_values: " + sentinel)
                        .getMetadata()
                        .missingCellCount())
                .isEqualTo(3);
        for (String real : List.of("missing_values: []", "missing_values: {x: [NA]}")) {
            assertThat(SampleData.loadDataset(file, real)
                            .getInputs()
                            .column("x")
                            .asNumbers()[4])
                    .isEqualTo(Double.parseDouble(sentinel));
        }
    }

    @Test
    void rejectsSentinelInTargetOrTestFile() throws IOException {
        assertThatThrownBy(() -> SampleData.loadDataset(
                        writeTable("x,y", 30, i -> i % 7 + "," + (i == 4 ? -999 : computeNoise(i))), ""))
                .hasMessageContaining("-999 occurs once in \"y\"");
        assertThatThrownBy(() -> SampleData.loadDataset(
                        writeTable("x,y", 30, i -> i % 7 + "," + (i % 9 == 4 ? -99 : i % 2)), ""))
                .hasMessageContaining("-99 occurs 3 times in \"y\"");
        writeTable("test.csv", "x,y", 2, i -> "-999," + i);
        assertThatThrownBy(() ->
                        SampleData.loadDataset(writeTable("x,y", 30, i -> i % 7 + "," + i % 2), "test: test.csv"))
                .hasMessageContaining("test.csv: -999 occurs 2 times");
    }

    @ParameterizedTest
    @CsvSource({"99999, 1, 1", "2.4e37, 1, 1", "-999, 1, 1", "99, 5, 9", "999, 5, 60", "5000, 5, 1"})
    void acceptsASingleExtremeCellAndNinesNearTheOtherValues(double value, int count, int scale) throws IOException {
        Path file = writeTable("x,y", 30, i -> (i < count ? value : scale * computeNoise(i)) + "," + i % 2);

        assertThat(SampleData.loadDataset(file, "").getInputs().column("x").asNumbers())
                .startsWith(value);
    }

    /** Rows for each value from 0. The Poisson and geometric histograms are their probabilities times 200, rounded. */
    @ParameterizedTest
    @CsvSource({
        "Poisson with mean 6,       0 3 9 18 27 32 32 28 21 14 8 5 2 1, true",
        "geometric with p 0.3,      60 42 29 21 14 10 7 5 3 2 2 1, true",
        "zero-inflated,             90 3 9 18 27 32 32 28 21 14 8 5 2 1, true",
        "small and noisy,           1 3 2 6 4 7 3 2 2 1, true",
        "balanced,                  20 20 20 20 20 20 20 20 20 20, false",
        "unbalanced by up to 3,     49 138 105 84 74 68 57 55 50 46, false",
        "several peaks,             38 57 5 8 7 33 25 10 6 19, false",
        "seven grades,              0 0 0 2 16 145 219 88 17 1, false"
    })
    void rejectsCountTargetUnlessTaskIsSet(String shape, String histogram, boolean isAmbiguous) throws IOException {
        List<Integer> targets = new ArrayList<>();
        String[] counts = histogram.split(" ", -1);
        for (int value = 0; value < counts.length; value++) {
            targets.addAll(Collections.nCopies(Integer.parseInt(counts[value]), value));
        }
        IntFunction<String> formatRow = i -> computeNoise(i) + "," + targets.get(i);
        Path file = writeTable("x,y", targets.size(), formatRow);

        if (isAmbiguous) {
            assertThatThrownBy(() -> SampleData.loadDataset(file, ""), shape)
                    .hasMessageContainingAll("task: regression", "task: classification");
        } else {
            assertThat(SampleData.loadDataset(file, "").getTask()).as(shape).isEqualTo(Task.CLASSIFICATION);
        }
        assertThat(SampleData.loadDataset(file, "task: regression").getTask()).isEqualTo(Task.REGRESSION);
        assertThat(SampleData.loadDataset(file, "task: classification").getTask())
                .isEqualTo(Task.CLASSIFICATION);
        assertThat(SampleData.loadDataset(writeTable("x,class", targets.size(), formatRow), "")
                        .getTask())
                .isEqualTo(Task.CLASSIFICATION);
    }

    @Test
    void rejectsTestCategoriesInOtherLetterCaseAndCountsUnseenOnes() throws IOException {
        IntFunction<String> formatRest = i -> "," + computeNoise(i) + "," + i % 2;
        Path file = writeTable(
                "site,x,class", 12, i -> List.of("north", "south", "east").get(i % 3) + formatRest.apply(i));

        writeTable("test.csv", "site,x,class", 2, i -> "North" + formatRest.apply(i));
        assertThatThrownBy(() -> SampleData.loadDataset(file, "test: test.csv"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("test.csv", "\"North\"", "\"north\"", "letter case");
        writeTable(
                "test.csv",
                "site,x,class",
                5,
                i -> List.of("west", "north", "west", "centre", "").get(i) + formatRest.apply(i));
        assertThat(SampleData.loadDataset(file, "test: test.csv").getMetadata().notes())
                .anySatisfy(note -> assertThat(note).contains("\"site\"", "3 rows of test.csv: \"centre\", \"west\";"));
    }

    @Test
    void countsUnseenCategoriesAcrossBatchesWhereLetterCaseIsSignificant() {
        UnseenCategories unseen = new UnseenCategories("new.csv");
        for (int batch = 0; batch < 2; batch++) {
            unseen.addBatch(
                    Column.Categorical.of("genotype", List.of("aa", "AA"), new int[] {0, 1, 0}), List.of("AA", "Aa"));
        }

        assertThat(unseen.formatNotes()).singleElement().asString().contains("4 rows of new.csv: \"aa\";");
    }

    private static String formatSamples(IntFunction<Object> formatCell) {
        return IntStream.range(0, 40).mapToObj(formatCell).map(String::valueOf).collect(Collectors.joining(","));
    }

    @Test
    void detectsTableWithSamplesInColumns() throws IOException {
        IntFunction<String> formatVariable = row -> formatSamples(column -> computeNoise(40 * row + column));
        String textLabels = formatSamples(column -> column % 2 == 0 ? "tumour" : "normal");
        String codes = formatSamples(column -> column % 2);

        for (String labels : List.of(textLabels, codes)) {
            assertThatThrownBy(() -> SampleData.loadDataset(writeTable(labels, 3, formatVariable), ""))
                    .hasMessageContainingAll("may be transposed", "data.transpose");
        }
        Path file = writeTable(formatVariable.apply(5), 3, row -> row == 2 ? codes : formatVariable.apply(row));
        assertThatThrownBy(() -> SampleData.loadDataset(file, ""))
                .hasMessageContainingAll("may be transposed", "4 rows and 40 columns", "last row");
        assertThat(SampleData.loadDataset(file, "transpose: false")
                        .getMetadata()
                        .notes())
                .noneMatch(note -> note.contains("transposed"));
        assertThat(SampleData.loadDataset(writeTable(formatVariable.apply(5), 3, formatVariable), "")
                        .getMetadata()
                        .notes())
                .anyMatch(note -> note.contains("data.transpose"));
    }
}
