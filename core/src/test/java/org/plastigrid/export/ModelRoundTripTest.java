package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.export.cod.CodReader;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.OnnxExportable;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.StudyFixtures;

/**
 * A model trained on a file of any format, once stored and read back, gives its replay's predictions: on that file, on its
 * first rows, on the same rows as a plain CSV, as a codebook, and in ONNX Runtime. {@code -DseedCount=3000} runs more seeds.
 */
class ModelRoundTripTest {
    private static final int SEED_COUNT = Integer.getInteger("seedCount", 40);

    private static final List<String> FAMILIES = List.of(
            "hidden: 3, epochs: 3",
            "hidden: 3-2, epochs: 3, trainer: trainrp",
            "hidden: 0, epochs: 3",
            "model: perceptron, epochs: 3",
            "model: rbf, prototypes: 4, steps: 20, epochs: 3",
            "model: som, map: 3x2, steps: 40, fine_steps: 0",
            "model: competitive, prototypes: 4, steps: 40",
            "model: lvq, prototypes: 6, steps: 40");

    private static final List<String> PREPROCESSING = List.of(
            "",
            "",
            "scaling: minmax",
            "scaling: max",
            "clip: 2",
            "missing: drop",
            "pca: 1",
            "pca_variance: 0.9",
            "select: sfs, select_max: 2");

    @TempDir
    Path directory;

    private int trainedCount;

    @Test
    void storedModelGivesTheReplaysPredictions() throws IOException {
        List<String> failures = new ArrayList<>();
        // Seed 194 has a cell beyond the range of a float, under non_numeric. Seeds 1579 and 2660 have a transposed
        // file that also opens as a plain CSV.
        for (int seed : IntStream.concat(IntStream.range(0, SEED_COUNT), IntStream.of(194, 1579, 2660))
                .toArray()) {
            // The first values of Random are correlated for consecutive seeds.
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            boolean isRegression = random.nextInt(3) == 0;
            RandomTable table = new RandomTable(random, isRegression);
            Path file = directory.resolve("table.data");
            String study = "data: %s\ngrid: {%s, %s}"
                    .formatted(
                            table.formatDataSection(table.writeRows(file, RandomTable.ROW_COUNT)),
                            FAMILIES.get(random.nextInt(FAMILIES.size() - (isRegression ? 1 : 0))),
                            PREPROCESSING.get(random.nextInt(PREPROCESSING.size())));
            try {
                checkRoundTrip(table, file, study);
            } catch (AssertionError | RuntimeException | OrtException e) {
                failures.add("seed " + seed + ", " + study + "\n" + e + "\n");
            }
        }
        assertThat(failures).isEmpty();
        assertThat(trainedCount).isGreaterThan(SEED_COUNT * 3 / 4);
    }

    private void checkRoundTrip(RandomTable table, Path file, String study) throws IOException, OrtException {
        Plan plan;
        try {
            plan = StudyFixtures.loadPlan(study);
        } catch (InputException e) {
            // A format that is ambiguous without a key is rejected before training. trainedCount bounds these cases.
            return;
        }
        Experiment experiment = plan.experiments().getFirst();
        Replay replay =
                Replay.trainOnAllRows(experiment.protocol(), experiment.grid().get(0), 1);
        if (replay.getModel().isEmpty()) {
            return;
        }
        trainedCount++;
        Predictions expected = replay.testPredictions().orElseThrow();
        assertThat(expected.rowNumbers()).hasSize(RandomTable.ROW_COUNT);
        SavedModel model = ModelFixtures.saveAndReload(SavedModel.of(plan, experiment, replay, true), directory);

        assertPredictions("training file", model, file, RandomTable.ROW_COUNT, table, expected);
        assertPredictions(
                "plain CSV",
                model,
                table.writePlainCsv(directory.resolve("plain.csv")),
                RandomTable.ROW_COUNT,
                table,
                expected);
        for (int rowCount : List.of(1, 3)) {
            Path excerpt = table.writeRows(directory.resolve("excerpt.data"), rowCount);
            assertPredictions(rowCount + " rows of the training file", model, excerpt, rowCount, table, expected);
        }
        if (model.model() instanceof OnnxExportable) {
            assertOnnxOutputs(model, table, expected);
        } else if (model.model() instanceof CodebookModel
                && model.shape().task() == Task.CLASSIFICATION
                && model.schema().getFields(Schema.Role.INPUT).stream().noneMatch(Schema.Field::categorical)
                && model.preprocessing().reductions().isEmpty()) {
            assertCodebookLabels(model, file);
        }
    }

    private static void assertPredictions(
            String description, SavedModel model, Path file, int rowCount, RandomTable table, Predictions expected)
            throws IOException {
        List<String> lines;
        try {
            lines = ModelFixtures.predictLines(model, file);
        } catch (InputException e) {
            if ((table.canBeAmbiguous() && e.getMessage().contains("--set decimal"))
                    || (rowCount < RandomTable.ROW_COUNT && e.getMessage().contains("--set header"))
                    || (rowCount == 1 && table.isTransposed() && e.getMessage().contains("--set transpose"))) {
                return;
            }
            throw new AssertionError(description + ": " + e.getMessage(), e);
        }
        assertThat(lines).as(description).hasSize(rowCount + 1);
        new PredictionColumns(model.shape().task(), model.classes()).forEachRow(expected, List.of(), cells -> {
            if (Integer.parseInt(cells[0]) > rowCount) {
                return;
            }
            List<String> expectedCells = List.of(cells).subList(2, cells.length);
            assertThat(lines.get(Integer.parseInt(cells[0])).split(","))
                    .as("%s, row %s", description, cells[0])
                    .startsWith(expectedCells.toArray(String[]::new));
        });
    }

    /** A codebook stores each unit's label, but not its class fractions. */
    private void assertCodebookLabels(SavedModel model, Path file) throws IOException {
        Path codebook = ModelFixtures.saveCodebook(model, directory.resolve("model.cod"));
        assertThat(predictLabels(CodReader.read(Source.of(codebook)), file))
                .as("codebook")
                .isEqualTo(predictLabels(model, file));
    }

    private static List<String> predictLabels(SavedModel model, Path file) throws IOException {
        return ModelFixtures.predictLines(model, file).stream()
                .map(line -> line.split(",")[0])
                .toList();
    }

    /** The inputs are the plain CSV's cells, with NaN for text in a numeric column, as from pandas' to_numeric. */
    private static void assertOnnxOutputs(SavedModel model, RandomTable table, Predictions expected)
            throws OrtException {
        List<List<String>> numeric = new ArrayList<>();
        List<List<String>> categorical = new ArrayList<>();
        for (int index = 0; index < model.schema().fields().size(); index++) {
            Schema.Field field = model.schema().fields().get(index);
            if (field.role() == Schema.Role.INPUT) {
                (field.categorical() ? categorical : numeric)
                        .add(table.getColumns().get(index).cells());
            }
        }
        double[][] outputs = OnnxRunner.computeOutputs(
                model,
                IntStream.range(0, RandomTable.ROW_COUNT)
                        .mapToObj(row -> numeric.stream()
                                .mapToDouble(cells -> NumberParser.parse(cells.get(row)))
                                .toArray())
                        .toArray(double[][]::new),
                IntStream.range(0, RandomTable.ROW_COUNT)
                        .mapToObj(row -> categorical.stream()
                                .map(cells -> cells.get(row))
                                .toArray(String[]::new))
                        .toArray(String[][]::new));
        boolean isRegression = model.shape().task() == Task.REGRESSION;
        double scale = isRegression ? model.preprocessing().targetScale().range() : 1;
        for (int index = 0; index < expected.rowNumbers().length; index++) {
            double[] expectedOutputs = new double[expected.outputs().columns()];
            for (int column = 0; column < expectedOutputs.length; column++) {
                expectedOutputs[column] = isRegression
                        ? expected.predicted()[index]
                        : expected.outputs().get(index, column);
            }
            assertThat(outputs[expected.rowNumbers()[index] - 1])
                    .as("ONNX, row %s", expected.rowNumbers()[index])
                    .containsExactly(expectedOutputs, within(2e-5 * scale));
        }
    }
}
