package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.InputException;
import org.plastigrid.model.Model;

/** ONNX Runtime must produce the outputs of {@code predict}. */
class OnnxTest {
    private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();

    @TempDir
    private Path directory;

    static Stream<String> listTrainableFunctions() {
        return TransferFunctions.getAll().stream()
                .filter(function -> function.slope() != null)
                .map(TransferFunction::name);
    }

    @ParameterizedTest
    @MethodSource("listTrainableFunctions")
    void exportsEveryFunctionInHiddenAndOutputLayers(String function) throws Exception {
        assertOnnxMatchesPredict(
                0, "three", "hidden: 5, steepness: 1.5, activation: " + function + ", output: " + function);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0 | two | hidden: 4-3, output: tansig, clip: 1",
                "0 | two | hidden: 0, output: softmax, scaling: minmax",
                "0 | two | output: tansig, targets: zero_one",
                "0 | amount | scaling: symmetric",
                "0 | amount | target_scaling: log",
                "0 | three | pca: 4",
                "0 | two | select: sfs, select_max: 3",
                "0 | amount | pca_variance: 0.9, select: sfs",
                "0 | two | model: perceptron",
                "0 | three | model: perceptron, output: compet",
                "0 | three | model: perceptron, rule: delta",
                "1e9 | amount | hidden: 3"
            })
    void exportsEachTaskAndPreprocessing(double offset, String target, String grid) throws Exception {
        assertOnnxMatchesPredict(offset, target, grid);
    }

    @Test
    void rejectsModelThatIsNotOnnxExportable() throws IOException {
        SavedModel saved = ModelFixtures.trainModel(ModelFixtures.writeTable(directory, 0), "two", "", "");
        Model notExportable = new Model() {
            @Override
            public Matrix predict(Matrix inputs) {
                return saved.model().predict(inputs);
            }

            @Override
            public Map<String, Matrix> getArrays() {
                return Map.of();
            }
        };
        SavedModel other = new SavedModel(
                saved.provenance(),
                saved.configuration(),
                saved.shape(),
                saved.schema(),
                TrainingReadOptions.NONE,
                saved.classes(),
                saved.preprocessing(),
                notExportable);
        assertThatThrownBy(() -> Onnx.of(other))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("model mlp cannot be exported as ONNX");
    }

    private void assertOnnxMatchesPredict(double offset, String target, String grid) throws IOException, OrtException {
        Path table = ModelFixtures.writeTable(directory, offset);
        SavedModel model = ModelFixtures.trainModel(table, target, "", grid);
        Files.writeString(table, (offset + 9) + ",purple,-40,x,,,\n", StandardOpenOption.APPEND);
        List<String[]> rows = Files.readAllLines(table).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        List<String[]> expected = ModelFixtures.predictLines(model, table).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        double[][] doubles = rows.stream()
                .map(row -> new double[] {
                    row[0].isEmpty() ? Double.NaN : Double.parseDouble(row[0]), Double.parseDouble(row[2])
                })
                .toArray(double[][]::new);
        float[][] floats = Stream.of(doubles)
                .map(row -> new float[] {(float) row[0], (float) row[1]})
                .toArray(float[][]::new);
        String[][] labels =
                rows.stream().map(row -> new String[] {row[1], row[3]}).toArray(String[][]::new);
        try (OrtSession session = RUNTIME.createSession(Onnx.of(model).bytes());
                OnnxTensor numbers = OnnxTensor.createTensor(RUNTIME, offset == 0 ? floats : doubles);
                OnnxTensor categories = OnnxTensor.createTensor(RUNTIME, labels);
                OrtSession.Result result = session.run(Map.of("numbers", numbers, "categories", categories))) {
            assertThat(((TensorInfo) session.getInputInfo().get("numbers").getInfo()).type)
                    .isEqualTo(offset == 0 ? OnnxJavaType.FLOAT : OnnxJavaType.DOUBLE);
            assertThat(expected).hasSize(91);
            if (target.equals("amount")) {
                double[] values = expected.stream()
                        .mapToDouble(row -> Double.parseDouble(row[0]))
                        .toArray();
                assertThat((double[]) result.get(0).getValue()).containsExactly(values, within(1e-3));
                return;
            }
            assertThat(Stream.of((String[]) result.get(0).getValue()).map(CsvFormat::escapeText))
                    .containsExactlyElementsOf(
                            expected.stream().map(row -> row[0]).toList());
            float[][] scores = (float[][]) result.get(1).getValue();
            for (int row = 0; row < scores.length; row++) {
                for (int classIndex = 0; classIndex < scores[row].length; classIndex++) {
                    assertThat(scores[row][classIndex])
                            .isCloseTo(Float.parseFloat(expected.get(row)[1 + classIndex]), within(2e-5f));
                }
            }
        }
    }
}
