package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

class ModelFileTest {
    @TempDir
    private Path directory;

    private Path table;

    @BeforeEach
    void writeTable() throws IOException {
        table = ModelFixtures.writeTable(directory, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"two", "three", "amount"})
    void reloadedModelGivesSamePredictions(String target) throws IOException {
        SavedModel trained = ModelFixtures.trainModel(table, target, "", "hidden: 4-3, clip: 2");
        SavedModel reloaded = ModelFixtures.saveAndReload(trained, directory);
        assertThat(reloaded.configuration()).isEqualTo(trained.configuration());
        assertThat(reloaded.provenance()).isEqualTo(trained.provenance());
        assertThat(ModelFixtures.predictLines(reloaded, table))
                .hasSize(91)
                .isEqualTo(ModelFixtures.predictLines(trained, table));
    }

    /** version-1.json was not generated; it computes 10 + 20 x (2 x (size - 1) x 0.5 + 0.25 x sex + 1), where f is -1 and m is 1. */
    @Test
    void readsFormatVersionOne() throws Exception {
        SavedModel model = ModelFile.read(
                Source.of(Path.of(getClass().getResource("version-1.json").toURI())));
        assertThat(ModelFixtures.predictLines(model, writeRows("sex,size\nm,3\nf,-999\n")))
                .containsExactly("prediction", "75.0", "45.0");
    }

    @Test
    void matchesColumnsByName() throws IOException {
        SavedModel model = ModelFixtures.trainModel(table, "three", "", "");
        assertThat(ModelFixtures.predictLines(model, writeRows("sex,extra,weight,colour,size\nf,x,7,red,0.5\n")))
                .isEqualTo(ModelFixtures.predictLines(model, writeRows("size,colour,weight,sex\n0.5,red,7,f\n")));
        assertThatThrownBy(() -> ModelFixtures.predictLines(model, writeRows("size,color,weight,sex\n0.5,red,7,f\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no column \"colour\"");
    }

    @Test
    void rejectsLabelThatDiffersOnlyInLetterCase() throws IOException {
        SavedModel model = ModelFixtures.trainModel(table, "two", "", "");
        Path data = writeRows("size,colour,weight,sex\n0.5,Red,7,f\n");

        assertThatThrownBy(() -> ModelFixtures.predictLines(model, data))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("letter case");
    }

    @Test
    void reportsUnknownLabel() throws IOException {
        Source data = Source.of(writeRows("size,colour,weight,sex\n0.5,purple,7,f\n"));
        assertThat(PredictionCsvWriter.write(
                        ModelFixtures.trainModel(table, "two", "", ""), data, ReadOptions.NONE, new StringWriter()))
                .singleElement()
                .asString()
                .contains("\"colour\"", "\"purple\"");
    }

    @Test
    void escapesLabelsThatLookLikeFormulas() throws IOException {
        List<String> lines =
                ModelFixtures.predictLines(ModelFixtures.trainModel(table, "two", "", "learning_rate: 0.5"), table);
        assertThat(lines.getFirst()).isEqualTo("prediction,score_<script>,score_=1+1");
        assertThat(lines.stream().skip(1).map(line -> line.split(",")[0])).containsOnly("<script>", "'=1+1");
        assertThat(List.of("-1", "+", "@a", "-x").stream().map(CsvFormat::escapeText))
                .containsExactly("-1", "+", "'@a", "'-x");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format_version\": 1 | \"format_version\": 3 | upgrade",
                "\"steepness\" | \"sharpness\" | unknown keys [sharpness]",
                "\"arrays\" | \"other\" | invalid model file",
                "\"columns\": 8 | \"columns\": 7 | invalid model file",
                "\"number_encoding\" | \"java.io.File\" | invalid model file",
                "\"arrays\": { | \"arrays\": | not a complete Plastigrid model file",
                "plastigrid-model | other | not a complete Plastigrid model file"
            })
    void rejectsEditedFileWithReason(String original, String replacement, String expectedMessage) throws IOException {
        Path file = ModelFixtures.saveModel(
                ModelFixtures.trainModel(table, "two", "", ""), directory.resolve("model.json"));
        Files.writeString(file, Files.readString(file).replace(original, replacement));
        assertThatThrownBy(() -> ModelFile.read(Source.of(file)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("model.json", expectedMessage);
    }

    @Test
    void rejectsModelWhoseCustomFunctionIsRedefined() throws IOException {
        SavedModel trained = ModelFixtures.trainModel(table, "two", "", "activation: bent");
        Path file = ModelFixtures.saveModel(trained, directory.resolve("model.json"));
        assertThat(ModelFixtures.predictLines(ModelFile.read(Source.of(file)), table))
                .isEqualTo(ModelFixtures.predictLines(trained, table));

        Files.writeString(file, Files.readString(file).replace("SQRT", "ABS"));
        assertThatThrownBy(() -> ModelFile.read(Source.of(file)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("a different definition");
    }

    @Test
    void rejectsModelOfGeneratedData() {
        assertThatThrownBy(() -> ModelFixtures.trainStudy("grid: {model: agent}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("model agent generates its own data");
    }

    private Path writeRows(String csv) throws IOException {
        return Files.writeString(directory.resolve("rows.csv"), csv);
    }
}
