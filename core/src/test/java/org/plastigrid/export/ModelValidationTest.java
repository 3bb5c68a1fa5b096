package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.export.cod.CodReader;
import org.plastigrid.export.cod.CodWriter;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.OnnxExportable;

/** An edited model is rejected by the name of the field, or it predicts. {@code -DmutationCount=100000} tries every edit. */
class ModelValidationTest {
    private static final int MUTATION_COUNT = Integer.getInteger("mutationCount", 80);
    private static final long MAX_ALLOCATED_BYTES = 100 << 20;

    private record Fixture(SavedModel model, JsonElement json, Path data) {}

    private static final Map<String, Fixture> FIXTURES = new HashMap<>();

    @TempDir
    static Path directory;

    @BeforeAll
    static void trainModels() throws IOException {
        Path table = ModelFixtures.writeTable(directory, 0);
        Path rows = Files.write(
                directory.resolve("rows.csv"), Files.readAllLines(table).subList(0, 9));
        Path image = SampleData.getPath("textures/brick/07.png");
        Path signals = Files.write(
                directory.resolve("signals.csv"),
                Files.readAllLines(SampleData.getPath("iris.csv")).subList(0, 3));
        String mixed = "path: '" + table + "', decimal: point, missing_values: [-999], ";
        String binary = mixed + "target: two, ignore: [three, amount]";
        String regression = mixed + "target: amount, ignore: [two, three, colour, sex]";
        addFixture("mlp", binary, "hidden: 3-2, epochs: 1, pca: 3, select: sfs, select_max: 2", rows);
        addFixture("perceptron", binary, "model: perceptron, epochs: 1", rows);
        addFixture("delta", regression, "model: perceptron, epochs: 1", rows);
        addFixture("rbf", binary, "model: rbf, prototypes: 3, steps: 9, epochs: 1", rows);
        addFixture("som", regression, "model: som, map: 2x2, steps: 9, fine_steps: 0", rows);
        addFixture("lvq", "path: iris.csv", "model: lvq, prototypes: 3, steps: 9", signals);
        addFixture(
                "competitive",
                "path: iris.csv, target: none, ignore: [species]",
                "model: competitive, steps: 9",
                signals);
        addFixture("gabor", "path: textures", "features: gabor, image_size: 8, gabor_angles: 2, epochs: 1", image);
        addFixture("pixels", "path: textures", "image_size: 4, hidden: 0, epochs: 1", image);
        addFixture("signal", "path: iris.csv", "features: gabor, epochs: 1", signals);
        addFixture("spectrum", "path: iris.csv", "features: spectrum, epochs: 1", signals);
    }

    private static void addFixture(String name, String dataKeys, String gridKeys, Path data) throws IOException {
        SavedModel model = ModelFixtures.trainStudy("data: {" + dataKeys + "}\ngrid: {" + gridKeys + "}");
        Path file = ModelFixtures.saveModel(model, directory.resolve(name + ".json"));
        FIXTURES.put(name, new Fixture(model, JsonParser.parseString(Files.readString(file)), data));
    }

    static Stream<String> listFixtureNames() {
        return FIXTURES.keySet().stream().sorted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gabor      | preprocessing.features.image_size  | 46341      | image_size 46341, but configuration specifies
            gabor      | preprocessing.features.scales      | 30         | preprocessing.features is gabor with scales 30
            gabor      | configuration.gabor_angles         | 37         | configuration.gabor_angles is "37"
            pixels     | preprocessing.features.image_size  | 4294967300 | image_size is 4294967300, but must be a 32-bit
            mlp        | configuration.hidden               | "9999999-9999999" | require 2 x 9999999
            mlp        | configuration.activation_2         |            | activation_N keys define 1 hidden layers
            mlp        | configuration.steepness            |            | configuration.steepness has no value
            mlp        | problem.positive                   | 2          | problem.positive is 2, but must be from 0 to 1
            mlp        | preprocessing.encodings.1.fill     | 3          | encodings[1].fill is 3, but must be from 0 to 2
            mlp        | preprocessing.encodings.0.centre   |            | preprocessing.encodings[0].centre is missing
            mlp        | preprocessing.reductions.0.mean.0  |            | reductions[0].mean is 5, but its input count is 6
            mlp        | preprocessing.reductions.1.order.0 | 3          | order[0] is 3, but must be from 0 to 2
            perceptron | problem.inputs                     | 7          | problem.inputs is 7, but the input count
            lvq        | problem.task                       | "NAVIGATION" | must be one of [CLASSIFICATION, REGRESSION, UNLABELLED]
            mlp        | preprocessing.reductions.0.kind    | "pca"      | kind is "pca", but must be one of [components, selection]
            rbf        | arrays.widths.values.0             | 0          | arrays.widths contains 0.0
            som        | configuration.map                  | "3x2"      | arrays.prototypes is 4 x 2, but
            lvq        | arrays.outputs.rows                | -3         | arrays.outputs is -3 x 3, but has 9 values
            """)
    void rejectsEditedFieldByName(String name, String path, @Nullable String replacement, String expectedMessage) {
        String json =
                JsonMutation.of(path, replacement).applyTo(FIXTURES.get(name).json());

        assertThatThrownBy(() -> readModel(json))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("edited.json", expectedMessage);
    }

    @Test
    void rejectsGaborWavelengthLongerThanInputWhenConfigurationAgrees() {
        String json = FIXTURES.get("signal").json().toString().replace("frequency\":0.4", "frequency\":1e-9");

        assertThatThrownBy(() -> readModel(json))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("longest wavelength exceeds the input length 4");
    }

    @ParameterizedTest
    @MethodSource("listFixtureNames")
    void mutatedModelFileIsRejectedOrPredicts(String name) {
        Fixture fixture = FIXTURES.get(name);
        List<String> failures = new ArrayList<>();
        for (JsonMutation mutation : sampleMutations(fixture.json())) {
            checkMutation(mutation, () -> readModel(mutation.applyTo(fixture.json())), fixture.data(), failures);
        }
        assertThat(failures).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"som", "lvq", "competitive"})
    void mutatedCodebookIsRejectedOrPredicts(String name) throws IOException {
        Fixture fixture = FIXTURES.get(name);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new CodWriter(fixture.model()).write(bytes);
        Map<Boolean, List<String>> lines = bytes.toString(StandardCharsets.UTF_8)
                .lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith(CodMetadata.PREFIX)));
        String units = String.join(" \n", lines.get(false)) + " \n";
        JsonElement metadata =
                JsonParser.parseString(String.join("", lines.get(true)).replace(CodMetadata.PREFIX, ""));
        List<String> failures = new ArrayList<>();
        for (JsonMutation mutation : sampleMutations(metadata)) {
            String text = units + CodMetadata.PREFIX + mutation.applyTo(metadata);
            checkMutation(mutation, () -> readCodebook(text), fixture.data(), failures);
        }
        // The header and the first unit.
        String[] tokens = units.split(" ");
        for (int index = 0; index < 9; index++) {
            for (String replacement : List.of("", "0", "1", "9999", "999999999", "1e39", "1e999")) {
                String[] edited = tokens.clone();
                edited[index] = (tokens[index].startsWith("\n") ? "\n" : "") + replacement;
                String text = String.join(" ", edited) + CodMetadata.PREFIX + metadata;
                JsonMutation label = JsonMutation.of("edited", '"' + replacement + " at " + index + '"');
                checkMutation(label, () -> readCodebook(text), fixture.data(), failures);
            }
        }
        assertThat(failures).isEmpty();
    }

    private static List<JsonMutation> sampleMutations(JsonElement json) {
        List<JsonMutation> mutations = JsonMutation.listMutations(json);
        mutations.removeIf(mutation -> mutation.path().contains("metrics"));
        Collections.shuffle(mutations, new Random(1));
        return mutations.subList(0, Math.min(MUTATION_COUNT, mutations.size()));
    }

    private static void checkMutation(
            JsonMutation mutation, Callable<SavedModel> reader, Path data, List<String> failures) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long startBytes = threads.getCurrentThreadAllocatedBytes();
        boolean isAccepted = false;
        try {
            SavedModel model = reader.call();
            isAccepted = true;
            ModelFixtures.predictLines(model, data);
            if (model.model() instanceof OnnxExportable) {
                Onnx.of(model);
            }
        } catch (InputException e) {
            // An accepted model may still reject the data, or not be exportable.
            if (!isAccepted && !containsFieldName(e.getMessage(), mutation)) {
                failures.add(mutation + ": " + e.getMessage());
            }
        } catch (Exception e) {
            failures.add(mutation + ": " + e);
        }
        if (threads.getCurrentThreadAllocatedBytes() - startBytes > MAX_ALLOCATED_BYTES) {
            failures.add(mutation + ": allocated more than MAX_ALLOCATED_BYTES");
        }
    }

    private static boolean containsFieldName(String message, JsonMutation mutation) {
        return List.of("format", "format_version", "version")
                        .contains(mutation.path().getFirst())
                || message.contains(mutation.path().getFirst());
    }

    private static SavedModel readModel(String json) throws IOException {
        return ModelFile.read(Source.of(Files.writeString(directory.resolve("edited.json"), json)));
    }

    /** As {@code predict} does, reads a file without a codebook's header as a model file. */
    private static SavedModel readCodebook(String text) throws IOException {
        Source file = Source.of(Files.writeString(directory.resolve("edited.cod"), text));
        return CodReader.isCodebook(file) ? CodReader.read(file) : ModelFile.read(file);
    }
}
