package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.export.cod.CodReader;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** How a stored model reads a file to predict. In the tables, a slash ends a line; expected values follow from the rules in docs/models.md. */
class PredictReadOptionsTest {
    /** A training file's lines, the study's keys, and the file's encoding. */
    private record TrainingFile(String header, String rows, String dataKeys, Charset encoding) {
        TrainingFile(String header, String rows, String dataKeys) {
            this(header, rows, dataKeys, StandardCharsets.UTF_8);
        }
    }

    private static final Map<String, TrainingFile> TRAINING_FILES = Map.ofEntries(
            Map.entry("declared", new TrainingFile("mass;length;y/", "1.000;0,5;a/3.700;2,5;b/", "decimal: comma")),
            Map.entry("detected", new TrainingFile("mass;length;y/", "1,25;0,5;a/3,7;2,5;b/", "")),
            Map.entry("quoted", new TrainingFile("mass,length,y/", "1.000,\"0,5\",a/3.700,2,b/", "decimal: comma")),
            Map.entry("single", new TrainingFile("mass;y/", "1.000;a/3.700,5;b/", "decimal: comma")),
            Map.entry("colon", new TrainingFile("mass:length:y/", "1:0.5:a/3:2.5:b/", "delimiter: ':'")),
            Map.entry("headerless", new TrainingFile("", "1;0,5;a/3;2,5;b/", "header: false, decimal: comma")),
            Map.entry("iris", new TrainingFile("", "5,3,4,1,a/6,3,5,2,b/", "")),
            Map.entry("numbers", new TrainingFile("", "5,3,4,1/6,3,5,2/", "header: false")),
            Map.entry("spaces", new TrainingFile("mass length y/", "1,25 0,5 a/3,7 2,5 b/", "")),
            Map.entry(
                    "transposed",
                    new TrainingFile("mass,1.5,2.5,1,2,4,3/length,3,1,4,1,5,9/y,a,b,a,b,a,b", "", "transpose: true")),
            Map.entry(
                    "columns",
                    new TrainingFile(
                            "ok ok no ok no ok/a b a b a b/1.5 2.5 1 2 4 3",
                            "",
                            "transpose: true, header: false, ignore: 1, target: 2")),
            Map.entry(
                    "commas",
                    new TrainingFile(
                            "ok,ok,no,ok,no,ok/a,b,a,b,a,b/1.5,2.5,1,2,4,3",
                            "",
                            "transpose: true, header: false, ignore: 1, target: 2")),
            Map.entry("labels", new TrainingFile("", "red,s,a/blue,t,b/", "")),
            Map.entry(
                    "lenient",
                    new TrainingFile(
                            "mass,y/", "\"1,5\",a/\"2,5\",b/3,a/error,b/", "decimal: comma, non_numeric: missing")),
            Map.entry(
                    "tokens",
                    new TrainingFile("mass,area,y/", "1.5,NA,a/2.5,EU,b/", "missing_values: {mass: [-9], area: []}")),
            Map.entry("plain", new TrainingFile("mass,y/", "1.5,a/2.5,b/", "missing_values: [-9]")),
            Map.entry("codes", new TrainingFile("code,y/", "0117,a/117,b/", "categorical: [code]")),
            Map.entry(
                    "latin",
                    new TrainingFile(
                            "drink,mass,y/",
                            "café,1.5,a/thé,2.5,b/",
                            "encoding: ISO-8859-1",
                            StandardCharsets.ISO_8859_1)),
            Map.entry(
                    "utf16",
                    new TrainingFile(
                            "drink,mass,y/",
                            "café,1.5,a/thé,2.5,b/",
                            "encoding: UTF-16LE",
                            StandardCharsets.UTF_16LE)));

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            declared   | mass;length/3.700;2/1.150;3,5 | UTF-8      |                | 3700 1150; 2 3.5
            declared   | length,mass/2,3.700           | UTF-8      |                | 3.7; 2
            declared   | mass;length/3.700;2           | UTF-8      | decimal: point | 3.7; 2
            declared   | mass:length/3.700:2           | UTF-8      | delimiter: ':' | 3700; 2
            detected   | mass;length/3,700;2           | UTF-8      |                | 3.7; 2
            detected   | mass;length/3.75;2            | UTF-8      |                | 3.75; 2
            detected   | mass,length/3.700,2           | UTF-8      |                | 3.7; 2
            detected   | mass;length/3.700;2           | UTF-8      | decimal: comma | 3700; 2
            quoted     | mass,length/3.700,"2,5"       | UTF-8      |                | 3700; 2.5
            quoted     | mass,length/3.700,2/1,2.5     | UTF-8      |                | 3.7 1; 2 2.5
            single     | mass/3.700                    | UTF-8      | decimal: point | 3.7
            colon      | mass:length/3.5:2             | UTF-8      |                | 3.5; 2
            colon      | mass,length/3.5,2             | UTF-8      |                | 3.5; 2
            headerless | 3.700;2                       | UTF-8      |                | 3700; 2
            headerless | mass,length/3.700,2           | UTF-8      |                | 3.7; 2
            labels     | red,s/blue,t                  | UTF-8      |                | red blue; s t
            labels     | colour,size/red,s/blue,t      | UTF-8      |                | red blue; s t
            iris       | 5,3,2,1,a/6,3,5,2,b/7,3,6,2,b | UTF-8 | header: false | 5 6 7; 3 3 3; 2 5 6; 1 2 2
            iris       | p,q,r,s/6,3,5,2               | UTF-8      |                | 6; 3; 5; 2
            spaces     | mass\tlength/3,5\t2           | UTF-8      |                | 3.5; 2
            transposed | mass,3.5,4,5/length,2,1,7     | UTF-8      |                | 3.5 4 5; 2 1 7
            transposed | mass,length/3.5,2             | UTF-8      |                | 3.5; 2
            columns    | ok/7/-16.2                    | UTF-8      | transpose: true | -16.2
            columns    | ok/7/-16.2                    | UTF-8      | transpose: false | 7 -16.2
            columns    | ok/a/-16.2                    | UTF-8      |                | -16.2
            columns    | ok no/a b/3.5 4               | UTF-8      |                | 3.5 4
            columns    | mass/1/2/3/4                  | UTF-8      |                | 1 2 3 4
            lenient    | mass/1.5/2/3/error            | UTF-8      |                | 1.5 2 3 missing
            tokens     | mass,area/-9,NA               | UTF-8      |                | missing; NA
            codes      | code/0117/117/117.0           | UTF-8      |                | 0117 117 117
            latin      | drink,mass/thé,2              | ISO-8859-1 |                | thé; 2
            latin      | drink,mass/thé,2              | UTF-8      |                | thé; 2
            utf16      | drink,mass/thé,2              | UTF-16LE   |                | thé; 2
            utf16      | drink,mass/thé,2              | UTF-8      |                | thé; 2
            """)
    void readsTrainingFormatAndPlainCsv(String name, String lines, Charset encoding, String overrides, String expected)
            throws IOException {
        assertThat(readColumns(trainAndReload(name), writeLines("new.csv", lines, encoding), overrides))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            detected | mass;length/3.700;2 | column "mass" is valid both with
            quoted   | mass,length/3.700,2 | --set decimal=point
            single   | mass/3.700          | --set decimal=point
            declared | mass;length/3.75;2  | "3.75" in the numeric column "mass"
            iris     | 5,3,2,1,a/6,3,5,2,b/7,3,6,2,b | --set header=false
            numbers  | 0,1,2,3/5,3,4,1/6,3,5,2 | --set header=true
            columns  | ok/7/-16.2          | --set transpose=true or --set transpose=false
            commas   | p,q,r/1,1,2/3,2,4   | --set transpose
            columns  | ok/7/NA             | --set transpose
            colon    | mass,width/3.5,2    | has no column "length"
            """)
    void rejectsAmbiguousOrInvalidFile(String name, String lines, String expectedMessage) throws IOException {
        SavedModel model = trainAndReload(name);
        Path rows = writeLines("new.csv", lines, StandardCharsets.UTF_8);

        assertThatThrownBy(() -> readColumns(model, rows, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void storesDecimalCommaDetectedInLateRow() throws IOException {
        Path table = writeLines(
                "late.csv", "mass;length;y/" + "1;2;a/3;5;b/2;2;b/".repeat(100) + "4,5;1;a/", StandardCharsets.UTF_8);
        SavedModel model = ModelFixtures.trainStudy("data: {path: '" + table + "'}\ngrid: {epochs: 1}");
        Path rows = writeLines("new.csv", "mass;length/3.700;2", StandardCharsets.UTF_8);

        assertThatThrownBy(() -> readColumns(model, rows, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--set decimal");
    }

    /** Release 0.1.0 ignores unknown fields, and rejects a version above 1. */
    @ParameterizedTest
    @CsvSource({"plain, 1", "declared, 2", "detected, 2", "tokens, 2", "codes, 2"})
    void writesVersionTwoOnlyIfVersionOneWouldBeMisread(String name, int expectedVersion) throws IOException {
        trainAndReload(name);

        assertThat(JsonParser.parseString(Files.readString(directory.resolve("model.json")))
                        .getAsJsonObject()
                        .get("format_version")
                        .getAsInt())
                .isEqualTo(expectedVersion);
    }

    @Test
    void codebookPreservesReadOptionsAndDistinctClassCodes() throws IOException {
        Path table = writeLines("table.csv", "mass;y/" + "1.000;0117/3.700;117/".repeat(4), StandardCharsets.UTF_8);
        SavedModel model = ModelFixtures.trainStudy(
                "data: {path: '" + table + "', decimal: comma, categorical: [y]}\ngrid: {model: lvq, prototypes: 2}");
        Path codebook = ModelFixtures.saveCodebook(model, directory.resolve("model.cod"));

        assertThat(ModelFixtures.predictLines(CodReader.read(Source.of(codebook)), table)
                        .subList(1, 3))
                .map(line -> line.split(",")[0])
                .containsExactly("0117", "117");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void readsPlainCsvFromPipe() throws Exception {
        SavedModel model = trainAndReload("declared");
        Path pipe = directory.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        FutureTask<Path> writer = new FutureTask<>(() -> Files.writeString(pipe, "mass,length\n3.700,2\n"));
        Thread.ofPlatform().daemon().start(writer);

        assertThat(readColumns(model, pipe, null)).isEqualTo("3.7; 2");
        writer.get();
    }

    private SavedModel trainAndReload(String name) throws IOException {
        TrainingFile file = TRAINING_FILES.get(name);
        Path table = writeLines("table.csv", file.header() + file.rows().repeat(6), file.encoding());
        SavedModel model =
                ModelFixtures.trainStudy("data: {path: '" + table + "', " + file.dataKeys() + "}\ngrid: {epochs: 1}");
        return ModelFixtures.saveAndReload(model, directory);
    }

    private Path writeLines(String fileName, String lines, Charset encoding) throws IOException {
        return Files.writeString(directory.resolve(fileName), lines.replace('/', '\n') + "\n", encoding);
    }

    private static String readColumns(SavedModel model, Path file, String overrides) {
        ReadOptions options =
                ReadOptions.from(ConfigNode.parse("{" + (overrides == null ? "" : overrides) + "}", "--set"));
        try (TableReader reader = model.open(Source.of(file), options)) {
            return reader.next(100).orElseThrow().columns().stream()
                    .map(column -> String.join(" ", formatCells(column)))
                    .collect(Collectors.joining("; "));
        }
    }

    private static List<String> formatCells(Column column) {
        double[] values = column.asNumbers();
        return IntStream.range(0, values.length)
                .mapToObj(row -> column.isMissing(row)
                        ? "missing"
                        : column instanceof Column.Categorical labels
                                ? labels.levels().get(labels.codes()[row])
                                : Labels.of(values[row]))
                .toList();
    }
}
