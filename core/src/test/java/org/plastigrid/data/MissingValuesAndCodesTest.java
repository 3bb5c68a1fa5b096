package org.plastigrid.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** The expected cells are read off the literal tables, in which a semicolon ends a line. */
class MissingValuesAndCodesTest {
    private static final String CONTINENTS = "continent,x,class;NA,1,yes;EU,NA,no;?,-9,no;NA,4,yes";

    @TempDir
    Path directory;

    private Path writeTable(String name, String lines) throws IOException {
        return Files.writeString(directory.resolve(name), lines.replace(';', '\n'));
    }

    private Dataset loadDataset(String lines, String keys) throws IOException {
        return SampleData.loadDataset(writeTable("data.csv", lines), keys);
    }

    private Table readForPrediction(String lines, String keys, Schema schema) throws IOException {
        try (TableReader reader =
                TableReader.open(Source.of(writeTable("new.csv", lines)), parseOptions(keys), schema)) {
            return reader.next(100).orElseThrow();
        }
    }

    private static ReadOptions parseOptions(String keys) {
        return ReadOptions.from(ConfigNode.parse("{" + keys + "}", "test"));
    }

    /** The cells separated by spaces, with a hyphen for a missing one. */
    private static String formatCells(Column column) {
        return String.join(
                " ",
                IntStream.range(0, column.getRowCount())
                        .mapToObj(row -> column.isMissing(row)
                                ? "-"
                                : column instanceof Column.Categorical labels
                                        ? labels.levels().get(labels.codes()[row])
                                        : String.valueOf(column.asNumbers()[row]))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [-9]                                | - EU - -   | 1.0 - - 4.0
            {continent: []}                     | NA EU ? NA | 1.0 - -9.0 4.0
            {1: ["?"], X: -9}                   | NA EU - NA | 1.0 - - 4.0
            {continent: [], other_columns: -9}  | NA EU ? NA | 1.0 - - 4.0
            {x: [4], other_columns: [-9, EU]}   | - - - -    | 1.0 - -9.0 -
            """)
    void appliesTokensByColumn(String missingValues, String continents, String numbers) throws IOException {
        assertThat(loadDataset(CONTINENTS, "missing_values: " + missingValues + ", categorical: continent")
                        .getInputs()
                        .columns())
                .map(MissingValuesAndCodesTest::formatCells)
                .containsExactly(continents, numbers);
    }

    @Test
    void resolvesPositionsAgainstTheTrainingFile() throws IOException {
        String keys = "missing_values: {1: [], 2: -9}";
        String reordered = "x,class,continent;-9,no,NA;NA,no,EU;7,yes,NA";
        writeTable("test.csv", reordered);
        Dataset dataset = loadDataset(CONTINENTS, keys + ", test: test.csv");

        assertThat(dataset.getInputs().columns())
                .map(MissingValuesAndCodesTest::formatCells)
                .containsExactly("NA EU ? NA NA EU NA", "1.0 - - 4.0 - - 7.0");
        assertThat(readForPrediction(reordered, keys, dataset.getSchema()).columns())
                .map(MissingValuesAndCodesTest::formatCells)
                .containsExactly("NA EU NA", "- - 7.0");
        assertThat(dataset.getSchema().resolveMissingValueTokens(parseOptions(keys)))
                .hasEntrySatisfying(
                        "continent", tokens -> assertThat(tokens.getTokens()).containsExactly(""))
                .hasEntrySatisfying(
                        "x", tokens -> assertThat(tokens.getTokens()).contains("-9", "NA"));
    }

    @Test
    void rejectsUnknownAndRepeatedColumns() {
        assertThatThrownBy(() -> loadDataset(CONTINENTS, "missing_values: {continnet: []}"))
                .hasMessageContainingAll("missing_values", "did you mean \"continent\"");
        assertThatThrownBy(() -> loadDataset(CONTINENTS, "missing_values: {x: [], 1-2: a}"))
                .hasMessageContaining("two entries for column 2");
    }

    @Test
    void describesWhichTokensMadeCellsMissing() throws IOException {
        assertThat(loadDataset(CONTINENTS, "").getMetadata().columnSummaries().getFirst())
                .isEqualTo("1 category: \"EU\", 3 missing (\"NA\", \"?\")");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Infinity", "-inf", "na", "#DIV/0!", "#VALUE!", "max() arg is an empty sequence (MAXsBr)"})
    void readsTextInNumericColumnsAsMissingOnlyOnRequest(String text) throws IOException {
        String table = "n,x,colour,class;1,@,red,a;5,@,red,b;2,3,blue,a;7,@,red,b;3,3,blue,b".replace("@", text);
        assertThatThrownBy(() -> loadDataset(table, ""))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("data.csv:2", text, "non_numeric: missing");

        Dataset dataset = loadDataset(table, "non_numeric: missing");
        assertThat(formatCells(dataset.getInputs().column("x"))).isEqualTo("- - 3.0 - 3.0");
        assertThat(formatCells(dataset.getInputs().column("colour"))).isEqualTo("red red blue red blue");
        assertThat(formatCells(
                        readForPrediction("n,x,colour;1,other,red;2,4,red", "non_numeric: missing", dataset.getSchema())
                                .column("x")))
                .isEqualTo("- 4.0");
    }

    @Test
    void distinguishesFailedColumnsFromCategoriesWithNumericLabels() throws IOException {
        String table =
                "n,x,seats,failed,class;1,timeout,2,#NUM!,0;5,timeout,more,#REF!,1;2,5.91,more,#NUM!,0;7,timeout,more,#NUM!,oops;3,timeout,2,#NUM!,1";
        Dataset dataset = loadDataset(table, "non_numeric: missing");

        assertThat(dataset.getInputs().columns())
                .map(MissingValuesAndCodesTest::formatCells)
                .containsExactly("1.0 5.0 2.0 3.0", "- - 5.91 -", "2 more more 2");
        assertThat(dataset.getClasses()).containsExactly("0", "1");
    }

    @Test
    void neverDiscardsAColumnOfNumbersWithUnits() {
        assertThatThrownBy(() -> loadDataset("x,class;1.5 kg,a;2.5 kg,b;3,a", "non_numeric: missing"))
                .hasMessageContaining("remove the units")
                .hasMessageNotContaining("non_numeric");
    }

    @Test
    void neverDiscardsNumberWithOtherDecimalSeparator() {
        assertThatThrownBy(() -> loadDataset(
                        "x\tclass;1,5\ta;na\tb;2.5\tb;3,5\ta;4,5\ta", "decimal: comma, non_numeric: missing"))
                .hasMessageContainingAll("data.csv:4", "\"2.5\"", "is not a number", "decimal: point");
    }

    @Test
    void keepsCollidingCodesDistinct() throws IOException {
        String table = "code,procedure;0117,0117;117,117;007,0117;117,117";
        writeTable("test.csv", "procedure,code;117,0117;0117,7.0");
        Dataset dataset = loadDataset(table, "categorical: [1, 2], positive: 0117, test: test.csv");

        assertThat(dataset.getClasses()).containsExactly("0117", "117");
        assertThat(dataset.getPositiveClass()).isZero();
        assertThat(dataset.getTargets()).containsExactly(0, 1, 0, 1, 1, 0);
        assertThat(formatCells(dataset.getInputs().column("code"))).isEqualTo("0117 117 7 117 0117 7");

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        dataset.writeTo(bytes);
        Schema stored =
                Dataset.readFrom(new ByteArrayInputStream(bytes.toByteArray())).getSchema();
        assertThat(formatCells(readForPrediction("code;117;0117;07", "", stored).column("code")))
                .isEqualTo("117 0117 7");
    }

    @Test
    void normalisesLabelsThatAreNotCodesOrDoNotCollide() throws IOException {
        String fingerprint = loadDataset("x,class;1,1;2,2;3,1", "").getFingerprint();

        assertThat(loadDataset("x,class;1,1;2,2;3,1.0", "").getFingerprint()).isEqualTo(fingerprint);
        assertThat(loadDataset("x,class;1,01;2,2.0;3,01", "categorical: class").getFingerprint())
                .isEqualTo(fingerprint);
    }

    @Test
    void keepsDeclaredLabelsWhenPredictingFromCsv() throws IOException {
        Dataset dataset = loadDataset(
                "@relation r;@attribute a {NA,EU};@attribute b {2.1,2.10};@attribute c {2.1,2.10};@data;NA,2.1,2.10;EU,2.10,2.1",
                "");

        assertThat(dataset.getClasses()).containsExactly("2.1", "2.10");
        assertThat(readForPrediction("a,b;NA,2.10;?,2.1", "", dataset.getSchema())
                        .columns())
                .map(MissingValuesAndCodesTest::formatCells)
                .containsExactly("NA -", "2.10 2.1");
    }

    @Test
    void normalisesAllLabelsUnderASchemaWithoutVerbatimLabels() throws IOException {
        Schema schema = new Schema(List.of(new Schema.Field("code", Schema.Role.INPUT, true)), true);

        assertThat(formatCells(readForPrediction("code;117;0117", "", schema).column("code")))
                .isEqualTo("117 117");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "delimiter: space, missing_values: [], non_numeric: refuse",
                "format: csv, delimiter: tab, decimal: comma, header: false, encoding: windows-1252, sheet: 2, variables: [x, t],"
                        + " transpose: true, non_numeric: missing, missing_values: {3: [], \"a<b\": [\"null\", -999.0], other_columns: \"~\"}"
            })
    void roundTripsReadOptionsThroughJson(String keys) {
        ReadOptions options = parseOptions(keys);
        Gson gson = new Gson();
        Map<String, Object> stored =
                gson.fromJson(gson.toJson(options.toMap()), new TypeToken<Map<String, Object>>() {});

        assertThat(ReadOptions.fromMap(stored, "model.json")).isEqualTo(options);
    }

    @Test
    void takesOnlyUnsetKeysFromTheFallback() {
        ReadOptions stored = parseOptions("decimal: comma, header: true, missing_values: {x: []}");

        assertThat(ReadOptions.NONE.withFallback(stored)).isEqualTo(stored);
        assertThat(parseOptions("header: false, missing_values: -9")
                        .withFallback(stored)
                        .toMap())
                .isEqualTo(Map.of("decimal", "comma", "header", false, "missing_values", List.of("-9")));
    }
}
