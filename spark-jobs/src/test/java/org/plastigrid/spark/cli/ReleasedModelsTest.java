package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.ReleasedFiles.assertHasStoredCells;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;
import static org.plastigrid.spark.cli.ReleasedFiles.parseCsv;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.export.ModelFile;
import org.plastigrid.input.Source;

/** train, predict and export on the files of earlier releases. Every expected value is that release's output. */
class ReleasedModelsTest {
    @TempDir
    Path tempDirectory;

    static Stream<Named<Path>> findModelFiles() throws IOException {
        return ReleasedFiles.findPaths("*/models/*.json");
    }

    static Stream<Named<Path>> findCodebooks() throws IOException {
        return ReleasedFiles.findPaths("*/models/*.cod");
    }

    static Stream<Named<Path>> findLearningCurves() throws IOException {
        return ReleasedFiles.findPaths("*/expected/replay-curve.csv");
    }

    @ParameterizedTest
    @MethodSource({"findModelFiles", "findCodebooks"})
    void storedModelGivesTheStoredPredictions(Path stored) throws IOException {
        assertPredictsLike(stored, stored);
    }

    /** Predictions use neither the provenance nor every field of the preprocessing. */
    @ParameterizedTest
    @MethodSource("findModelFiles")
    void readingAndWritingPreservesEveryField(Path stored) throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();

        ModelFile.write(ModelFile.read(Source.of(stored)), written);

        assertThat(JsonParser.parseString(written.toString(StandardCharsets.UTF_8)))
                .isEqualTo(readJson(stored));
    }

    @ParameterizedTest
    @MethodSource("findModelFiles")
    void trainingFromTheStoredResultsGivesTheStoredPredictions(Path stored) throws IOException {
        Path model = tempDirectory.resolve("model.json");
        Path results = stored.getParent().resolveSibling("results");

        executeSuccessfully("train", results, "--config", readProvenance(stored, "config_id"), "--model", model);

        assertPredictsLike(model, stored);
    }

    @ParameterizedTest
    @MethodSource("findCodebooks")
    void exportingTheStoredModelGivesTheStoredCodebooksPredictions(Path stored) throws IOException {
        Path codebook = tempDirectory.resolve("model.cod");

        executeSuccessfully("export", resolveModelFile(stored), "--cod", codebook);

        assertPredictsLike(codebook, stored);
    }

    @ParameterizedTest
    @MethodSource("findLearningCurves")
    void replayGivesTheStoredCurveAndPredictions(Path storedCurve) throws IOException {
        Path results = storedCurve.getParent().resolveSibling("results");
        String best = parseCsv(Files.readString(storedCurve.resolveSibling("summary.csv")))
                .getFirst()
                .get("config_id");
        Path curve = tempDirectory.resolve("curve.csv");
        Path predictions = tempDirectory.resolve("predictions.csv");

        executeSuccessfully(
                "train", results, "--config=" + best, "--seed=2", "--curve=" + curve, "--predictions=" + predictions);

        assertHasStoredCells(Files.readString(curve), storedCurve);
        assertHasStoredCells(Files.readString(predictions), storedCurve.resolveSibling("replay-predictions.csv"));
    }

    private static void assertPredictsLike(Path model, Path stored) throws IOException {
        Path data = stored.getParent().getParent().resolveSibling("data");
        try (DirectoryStream<Path> newRows =
                Files.newDirectoryStream(data, readProvenance(stored, "dataset") + "-new*")) {
            String predictions = executeSuccessfully(
                            "predict", model, newRows.iterator().next())
                    .out();
            assertHasStoredCells(predictions, Path.of(stored + ".csv"));
        }
    }

    /** A codebook's model file, or the model file itself. */
    private static Path resolveModelFile(Path stored) {
        return Path.of(stored.toString().replaceFirst("\\.cod$", ".json"));
    }

    private static String readProvenance(Path stored, String field) throws IOException {
        return readJson(resolveModelFile(stored))
                .getAsJsonObject("provenance")
                .get(field)
                .getAsString();
    }

    private static JsonObject readJson(Path file) throws IOException {
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }
}
