package org.plastigrid.data.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetMetadata;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Schema;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** The inferred role and type of each column, and the rejection of ambiguous files. */
class SchemaInferenceTest {
    @TempDir
    Path directory;

    /** Lines are separated by slashes. */
    private Dataset loadDataset(String lines, String keys) throws IOException {
        return SampleData.loadDataset(
                Files.writeString(directory.resolve("t.csv"), lines.replace('/', '\n')), keys == null ? "" : keys);
    }

    private static String formatRows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("/", "/", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b,c/1,2,x/3,oops,y/5,6,x/7,8,y          |                      | t.csv:3 | "oops" in the numeric column "b"
            a,c/1,0/2,1/3,oops/4,1                    | task: classification | t.csv:4 | "oops" in the numeric column "c"
            1,oops,3,x/4,1,2,y/7,3,5,x/2,9,1,y        |                      | t.csv:1 | in a numeric column
            a,c/1,x/inf,y/3,x                         |                      | t.csv:3 | missing_values
            a,c/1,x/1e200,y/3,x                       |                      | t.csv:3 | beyond the limit
            a;c/1,234;x/2,345;y/3,456;x               |                      | t.csv:2 | decimal: comma
            a,c/1.5 kg,x/2.5 kg,y/3 kg,x              |                      | t.csv:2 | "1.5 kg"
            a,b,c/cm,kg,/1,2,x/3,4,y/5,6,x            |                      | t.csv:2 | row of units
            a,b,c/1,2,x/3,y/5,6,x/7,8,y               |                      | t.csv:3 | has 2 cells
            a,b,c/1,2,x/3,4,4,y/5,6,x/7,8,y           |                      | t.csv:3 | has 4 cells
            a,c/1,x/2,"y/3,x                          |                      | t.csv:3 | quote
            a,b/1,2/3,1/2,2/4,1.5/1,3/11,9.5          |                      | t.csv:7 | holds the sums of "a", "b"
            n,a,b/p,1,2/q,3,1.5/Mean,2,1.75           |                      | t.csv:4 | it is labelled "Mean"
            0,1,2/3.5,1,2/1.5,4,1/2,0.5,1             |                      | t.csv:1 | header: true
            a,c/1,Yes/2,no/3,yes                      |                      | t.csv   | letter case
            a,id/1,7/2,9                              |                      | t.csv   | name the target
            a,c/1,x/2,x                               |                      | t.csv   | only the class
            a,c                                       |                      | t.csv:1 | no rows
            a,c/1,x/2,y                               | target: cc           | yaml:1  | did you mean "c"
            a,c/1,x/2,y                               | ignore: 3            | yaml:1  | columns 1 to 2
            a,c/1,x/2,y                               | ignore: c            | yaml:1  | names the target
            a,b,c/1,2,x/2,1,y                         | ignore: b, keep: 2   | yaml:1  | "b" is under both
            a,c/1,x/2,y                               | positive: z          | yaml:1  | use "x" or "y"
            a,c/1,x/2,y                               | test: u, download: U | yaml:1  | download it first: U
            @relation r/@attribute a {p}/@data/q      |                      | t.csv:4 | not declared
            @relation r/@attribute a real/@data/{1 2} |                      | t.csv:4 | index from 0 to 0
            1 1:2 2:3/0 1:1 1:2                       |                      | t.csv:2 | twice
            3/1 2 3 a/1 2                             |                      | t.csv:3 | declares 3
            """)
    void rejectsInvalidOrAmbiguousInputWithLocation(String lines, String keys, String location, String cause) {
        assertThatThrownBy(() -> loadDataset(lines, keys))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(location + ":", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a;c/1,234;x/2,5;y                  |                          | 1.234 | 2.5
            a;c/1,234;x/2,345;y                | decimal: comma           | 1.234 | 2.345
            a;c/1,234;x/2,345.5;y              | decimal: point           | 1234  | 2345.5
            a;c/1.234,5;x/2 345;y              | decimal: comma           | 1234.5| 2345
            a,c/\u22121.5,x/+.5e1,y            |                          | -1.5  | 5
            a,c/-999.0,x/2,y                   | missing_values: -999     | NaN   | 2
            a,c/?,x/n.d.,y/3,x                 | missing_values: [n.d.]   | NaN   | NaN
            1,5 2,5 x/3,5 1 y                  |                          | 1.5   | 3.5
            0,1,2/3.5,1,2/1.5,4,1              | header: true             | 3.5   | 1.5
            1 0:7 2:3/0 1:1                    |                          | 7     | 0
            """)
    void parsesNumberFormats(String lines, String keys, double first, double second) throws IOException {
        assertThat(loadDataset(lines, keys).getInputs().columns().get(0).asNumbers())
                .startsWith(first, second);
    }

    @Test
    void excludesIdentifiersUnlessListedUnderKeep() throws IOException {
        String table = "PatientId,n,name,seen,blank,dose,c"
                + formatRows(
                        12,
                        i -> (i % 5) + "," + (i + 7) + ",name" + i + ",2024-01-0" + (1 + i % 2) + ",," + i % 3 + ","
                                + i % 2);
        DatasetMetadata metadata = loadDataset(table, "").getMetadata();

        assertThat(metadata.schema().getFields(Schema.Role.INPUT))
                .map(Schema.Field::name)
                .containsExactly("dose");
        assertThat(metadata.notes())
                .hasSize(5)
                .allMatch(note -> note.startsWith("left out") && note.endsWith("under keep"));
        assertThat(loadDataset(table, "keep: [patientid, 2-4]").getMetadata().inputCount())
                .isEqualTo(5);
    }

    @Test
    void acceptsRowThatEqualsTheSumsIfItIsNotLast() throws IOException {
        assertThat(loadDataset("a,b/1,2/3,1/2,2/4,1.5/11,9.5/1,3", "").getMainRowCount())
                .isEqualTo(6);
    }

    /** A spreadsheet saves 2024-01-01 as 45292. */
    @Test
    void excludesDayNumbersOnlyInColumnsNamedAsDates() throws IOException {
        String table = "visit_date,income,date_weight,c"
                + formatRows(12, i -> "%d,%<d,%d,%d".formatted(45_292 + i % 5, i % 3, i % 2));
        assertThat(loadDataset(table, "").getMetadata().schema().getFields(Schema.Role.INPUT))
                .map(Schema.Field::name)
                .containsExactly("income", "date_weight");
    }

    @Test
    void reportsConstantAndLeakingColumns() throws IOException {
        String table = "same,fair,code,word,c"
                + formatRows(20, i -> "4," + i % 3 + "," + (10 * (i % 2) + i % 3) + ",w" + i % 4 + "," + i % 2);

        assertThat(loadDataset(table, "").getMetadata().notes())
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("constant").endsWith("\"same\""),
                        note -> assertThat(note).startsWith("the target follows exactly from \"code\", \"word\";"));
        assertThat(loadDataset("grams,kilos" + formatRows(30, i -> i * i * 500 + "," + i * i / 2.0), "")
                        .getMetadata()
                        .notes())
                .anyMatch(note -> note.startsWith("the target follows exactly from \"grams\""));
    }

    @Test
    void countsDroppedRowsAndPreservesRowNumbers() throws IOException {
        Dataset dataset = loadDataset("a,c/1,x/2,/?,y/4,y/5,NA/6,x", "drop_incomplete: true");

        assertThat(dataset.getRowNumbers()).containsExactly(1, 4, 6);
        assertThat(dataset.getMetadata().rowCount()).isEqualTo(6);
        assertThat(dataset.getMetadata().notes())
                .contains(
                        "left out 2 rows of t.csv with no target",
                        "left out 1 row of t.csv with a missing cell (drop_incomplete)");
    }

    @Test
    void infersTaskFromTargetUnlessDeclared() throws IOException {
        IntFunction<String> withValues = count -> "a,y" + formatRows(60, i -> i % 7 + "," + i % count);

        assertThat(loadDataset(withValues.apply(20), "").getClasses())
                .hasSize(20)
                .startsWith("0", "1", "2", "3");
        assertThat(loadDataset(withValues.apply(21), "").getTask()).isEqualTo(Task.REGRESSION);
        assertThat(loadDataset(withValues.apply(21), "task: classification").getClasses())
                .hasSize(21);
        assertThat(loadDataset(withValues.apply(3), "task: regression").getTask())
                .isEqualTo(Task.REGRESSION);
        assertThat(loadDataset(withValues.apply(3), "target: none")
                        .getMetadata()
                        .inputCount())
                .isEqualTo(2);
    }

    @Test
    void readsNaAsLabelWhenMissingValuesIsEmpty() throws IOException {
        assertThat(loadDataset("a,region/1,NA/2,EU/3,NA", "missing_values: []").getClasses())
                .containsExactly("EU", "NA");
    }

    @Test
    void detectsHeaderOfTextTableOnlyIfFirstRowDiffers() throws IOException {
        assertThat(loadDataset("size,kind/big,p/small,q/big,q", "")
                        .getMetadata()
                        .rowCount())
                .isEqualTo(3);
        assertThat(loadDataset("small,p/big,p/small,q/big,q", "").getMetadata().rowCount())
                .isEqualTo(4);
    }

    @Test
    void changesFingerprintWithEverythingThatAffectsResults() throws IOException {
        String table = "a,b,c/1,5,x/2,7,y/3,5,x";
        Files.writeString(directory.resolve("u.csv"), "a,b,c\n1,1,x\n");

        assertThat(List.of(
                        loadDataset(table, ""),
                        loadDataset(table.replace('7', '8'), ""),
                        loadDataset(table, "positive: x"),
                        loadDataset(table, "ignore: b"),
                        loadDataset(table, "categorical: b"),
                        loadDataset(table, "test: u.csv")))
                .map(Dataset::getFingerprint)
                .doesNotHaveDuplicates();
    }

    @Test
    void matchesTestFileByNameAndRejectsNewClass() throws IOException {
        Files.writeString(directory.resolve("u.csv"), "C;extra;Colour;A\ny;q;green;2,5\n");
        Dataset dataset = loadDataset("id,a,colour,c/1,1,red,x/2,3,blue,y", "test: u.csv");

        assertThat(dataset.getInputs().column("a").asNumbers()).containsExactly(1, 3, 2.5);
        assertThat(dataset.getInputs().column("colour").asNumbers()).containsExactly(2, 0, 1);
        assertThat(dataset.getTargets()).containsExactly(0, 1, 1);
        assertThatThrownBy(() -> loadDataset("a,c/1,x/3,y.", "test: u.csv"))
                .hasMessageContainingAll("u.csv", "class \"y\"");
        assertThatThrownBy(() -> loadDataset("size,c/1,x/3,y", "test: u.csv"))
                .hasMessageContaining("no column \"size\"");
    }

    @Test
    void matchesSparseFilesByFeatureIndex() throws IOException {
        Files.writeString(directory.resolve("u.svm"), "1 1:8\n");

        assertThat(loadDataset("1 0:1 1:2 2:3/0 0:4", "test: u.svm").getInputs().columns())
                .map(column -> column.asNumbers()[2])
                .containsExactly(0.0, 8.0, 0.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"b,a/2,1/4,3/6,5", "1,2/3,4/5,6", "7,1,2/8,3,4/9,5,6", "7,1,2,x/8,3,4,y/9,5,6,x"})
    void readsNewRowsInBatchesWithTrainingColumnNames(String lines) throws IOException {
        Schema schema = loadDataset("id,a,b,c/1,1,2,x/2,3,4,y", "").getSchema();
        Path file = Files.writeString(directory.resolve("new.csv"), lines.replace('/', '\n'));

        try (TableReader reader = TableReader.open(Source.of(file), ReadOptions.NONE, schema)) {
            assertThat(reader.next(2).orElseThrow().column("a").asNumbers()).containsExactly(1, 3);
            assertThat(reader.next(2).orElseThrow().column("b").asNumbers()).containsExactly(6);
            assertThat(reader.next(2)).isEmpty();
        }
    }
}
