package org.plastigrid.export.cod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.export.ModelFixtures;
import org.plastigrid.export.SavedModel;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

class CodTest {
    @TempDir
    Path directory;

    private static SavedModel trainModel(Path data, String dataKeys, String gridKeys) {
        return ModelFixtures.trainStudy(
                "data: {path: '" + data + "', " + dataKeys + "}\ngrid: {steps: 300, " + gridKeys + "}");
    }

    private Path exportCodebook(SavedModel model) throws IOException {
        return ModelFixtures.saveCodebook(model, directory.resolve("model.cod"));
    }

    private Path writeFile(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    private static SavedModel readCodebook(Path file) throws IOException {
        return CodReader.read(Source.of(file));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wbcd.csv       | ignore: [id]                    | model: lvq, clip: 1.5                                | 9 lvq
            ionosphere.csv | target: class                   | model: lvq, scaling: max                             | 34 lvq
            iris.csv       | target: none, ignore: [species] | model: competitive, scaling: none                    | 4 lvq
            iris.csv       | target: none, ignore: [species] | model: som, map: 5x3, neighbourhood: bubble          | 4 hexa 5 3 bubble
            iris.csv       | target: none, ignore: [species] | model: som, map: 1x4, topology: rectangular          | 4 rect 1 4 gaussian
            """)
    void reloadedCodebookPredictsLikeItsModel(String data, String keys, String grid, String header) throws IOException {
        SavedModel model = trainModel(SampleData.getPath(data), keys, grid);
        Path cod = exportCodebook(model);
        assertThat(Files.readAllLines(cod).getFirst()).isEqualTo(header);
        assertThat(ModelFixtures.predictLines(readCodebook(cod), SampleData.getPath(data)))
                .isEqualTo(ModelFixtures.predictLines(model, SampleData.getPath(data)));
    }

    @Test
    void writesUnscaledPrototypesAndPreservesSpacesInLabels() throws IOException {
        Path data = writeFile("data.csv", "kind,größe,b\n" + "no way,1000,0.5\nyes,3000,0.25\n".repeat(4));
        SavedModel model =
                trainModel(data, "target: kind", "model: som, map: 2x1, start: random, radius: 0, fine_steps: 0");
        Path cod = exportCodebook(model);

        assertThat(Files.readAllLines(cod))
                .filteredOn(line -> !line.startsWith("#"))
                .containsExactlyInAnyOrder("2 hexa 2 1 gaussian", "1000 0.5 no_way", "3000 0.25 yes");
        assertThat(new CodWriter(model).getScalingWarning()).isPresent();
        assertThat(ModelFixtures.predictLines(readCodebook(cod), data))
                .isEqualTo(ModelFixtures.predictLines(model, data));
        assertThat(ModelFixtures.predictLines(readCodebook(cod), data).get(1)).startsWith("no way,");
    }

    @Test
    void labelsRegressionUnitsWithMeanTargets() throws IOException {
        Path data = writeFile("data.csv", "a,b,y\n" + "0,0,10.5\n0,0,11.5\n9,9,20.25\n9,9,20.25\n".repeat(2));
        Path cod = exportCodebook(
                trainModel(data, "task: regression", "model: competitive, prototypes: 2, scaling: none"));
        assertThat(Files.readAllLines(cod)).contains("0 0 11.0", "9 9 20.25");
        assertThat(ModelFixtures.predictLines(readCodebook(cod), data).get(3)).startsWith("20.25,");
    }

    @Test
    void readsMapWithoutMetadataUnscaledAndFillsMissingLabels() throws IOException {
        Path cod = writeFile(
                "map.cod", "\uFEFF# a comment\r\n2 rect 2 2 bubble\r\n0 0 A\r\n10 0\r\n0 10 #\r\n12 4 B C\r\n");
        Path data = writeFile("rows.dat", "2\n3 4\n10 -1\n0 12 A\nx 100\n");
        // Euclidean distances, computed independently; the missing cell is the prototypes' mean, 5.5.
        assertThat(ModelFixtures.predictLines(readCodebook(cod), data))
                .containsExactly(
                        "prediction,score_#,score_A,score_B,unit,distance,map_column,map_row",
                        "A,0.0,1.0,0.0,1,5.0,1,1",
                        "B,0.0,0.0,1.0,2,1.0,2,1",
                        "\"#\",1.0,0.0,0.0,3,2.0,1,2",
                        "\"#\",1.0,0.0,0.0,3," + (float) Math.hypot(5.5, 90) + ",1,2");
    }

    @Test
    void unlabelledCodebookPredictsUnitNumber() throws IOException {
        assertThat(ModelFixtures.predictLines(
                        readCodebook(writeFile("line.cod", "1 lvq\n0\n10\n")), writeFile("rows.csv", "x\n8\n1\n")))
                .containsExactly("prediction,unit,distance", "2,2,2.0", "1,1,1.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 hexa 2 2 bubble;0 0;1 1            | has 4 units, but this file has 2
            2 hexa;0 0                           | such as "5 hexa 12 8 bubble"
            2 lvq;0 0 A;1 x B                    | bad.cod:3: value 2 is not a number
            2 lvq;0 1e300 A                      | bad.cod:2: value 2 is 1.0E300
            2;3 4 A                              | not a codebook
            2 lvq;0 0 A;1                        | bad.cod:3: has 1 values
            2 lvq                                | no units
            2 lvq;#plastigrid {"version":1};0 0  | task is missing
            2 lvq;#plastigrid {;0 0              | JSON: syntax error
            2 lvq;#plastigrid {"version":3};0 0  | upgrade Plastigrid
            """)
    void rejectsInvalidCodebook(String lines, String expectedMessage) {
        assertThatThrownBy(() -> readCodebook(writeFile("bad.cod", lines.replace(';', '\n') + "\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", " \r\n\t", "# 2 lvq\n\n", "\uFEFF#\r"})
    void distinguishesCodebookFromModelFileAfterBlanksAndComments(String prefix) throws IOException {
        Source codebook = Source.of(writeFile("line.cod", prefix + "1 lvq\n0\n10\n"));
        Source json = Source.of(writeFile("model.json", prefix + "{\n\"format\": \"plastigrid-model\"}"));

        assertThat(CodReader.isCodebook(codebook)).isTrue();
        assertThat(CodReader.read(codebook).shape().inputCount()).isEqualTo(1);
        assertThat(CodReader.isCodebook(json)).isFalse();
    }

    @Test
    void rejectsModelThatFormatCannotRepresent() throws IOException {
        Path data = writeFile("data.csv", "a,sex,kind\n" + "1,f,a b\n2,m,a_b\n".repeat(4));
        for (List<String> testCase : List.of(
                List.of("model: lvq", "", "encoded categories"),
                List.of("model: lvq", "ignore: [sex]", "have the same label"),
                List.of("model: rbf", "", "has no codebook"))) {
            assertThatThrownBy(() -> new CodWriter(trainModel(data, testCase.get(1), testCase.get(0))))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(testCase.get(2));
        }
    }
}
