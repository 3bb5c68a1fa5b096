package org.plastigrid.model.perceptron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.InputException;
import org.plastigrid.model.Model;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.StudyFixtures;

class PerceptronTest {
    private static Experiment loadLogicGate(String name, String gridKeys) {
        List<String> otherGates = Stream.of("and", "or", "xor")
                .filter(other -> !other.equals(name))
                .toList();
        return StudyFixtures.loadExperiment("data: {path: logic.csv, target: " + name + ", positive: 1, ignore: "
                + otherGates + "}\n" + "evaluation: {on_training_rows: true}\nseeds: 20\ngrid: {model: perceptron, "
                + gridKeys + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rule: error_correction, scaling: [none, zscore]",
                "rule: delta, output: [purelin, logsig], learning_rate: 0.1",
                "rule: hebb"
            })
    void learnsAndAndOrButNotXor(String gridKeys) {
        assertThat(StudyFixtures.trainAllRuns(loadLogicGate("and", gridKeys)))
                .allMatch(run -> run.metrics().get(Metric.ACCURACY) == 1);
        assertThat(StudyFixtures.trainAllRuns(loadLogicGate("or", gridKeys)))
                .allMatch(run -> run.metrics().get(Metric.ACCURACY) == 1);
        assertThat(StudyFixtures.trainAllRuns(loadLogicGate("xor", gridKeys)))
                .allMatch(run -> run.metrics().get(Metric.ACCURACY) <= 0.75);
    }

    @Test
    void stopsErrorCorrectionAfterAnEpochWithNoError() {
        assertThat(StudyFixtures.trainAllRuns(loadLogicGate("and", "epochs: 200")))
                .allMatch(run -> run.stopReason() == StopReason.GOAL && run.epochsRun() < 50);
        assertThat(StudyFixtures.trainAllRuns(loadLogicGate("xor", "epochs: 200")))
                .allMatch(run -> run.epochsRun() == 200 && run.metrics().get(Metric.CORRECTIONS) >= 200);
    }

    private static float[] trainWeights(Map<String, Object> gridKeys, int classCount, Matrix inputs, float... labels) {
        Map<String, Object> values = new HashMap<>(gridKeys);
        values.put("metaplasticity", "none");
        float[] ones = new float[labels.length];
        Arrays.fill(ones, 1);
        TrainingRequest request = new TrainingRequest(
                Configuration.of(values),
                new DatasetShape(Task.CLASSIFICATION, classCount, 1, inputs.columns(), labels.length),
                new RandomStreams(1, 1),
                new Examples(inputs, labels, ones),
                null,
                null);
        return new ThresholdTrainer(request)
                .train()
                .model()
                .getArrays()
                .get("layer_1")
                .values();
    }

    @Test
    void computesTextbookHebbWeightsForAnd() {
        // The sums of t x1, t x2 and t over the four bipolar rows.
        Matrix rows = new Matrix(4, 2, new float[] {1, 1, 1, -1, -1, 1, -1, -1});
        assertThat(trainWeights(Map.of("rule", "hebb"), 2, rows, 1, 0, 0, 0)).containsExactly(2, 2, -2);
    }

    @Test
    void updatesOnlyMisfiringUnitsUnderErrorCorrection() {
        // Derived from the rule: from zero weights at rate 0.5, for the one row x = 3 of class 2. All three units fire
        // at a net input of 0, and the first wins a tie.
        Map<String, Object> gridKeys = new HashMap<>(
                Map.of("rule", "error_correction", "learning_rate", 0.5, "epochs", 1, "output", "hardlim"));
        Matrix row = new Matrix(1, 1, new float[] {3});
        assertThat(trainWeights(gridKeys, 3, row, 2))
                .containsExactly(new float[] {-1.5f, -1.5f, 0, -0.5f, -0.5f, 0}, within(0f));
        gridKeys.put("output", "compet");
        assertThat(trainWeights(gridKeys, 3, row, 2))
                .containsExactly(new float[] {-1.5f, 0, 1.5f, -0.5f, 0, 0.5f}, within(0f));
    }

    @Test
    void restoresModelWithEqualPredictions() {
        Experiment experiment = StudyFixtures.loadExperiment(
                "data: {path: wine.csv}\nseeds: 1\ngrid: {model: perceptron, rule: [error_correction, delta, hebb]}");
        for (Run run : experiment.runs(0, 3)) {
            Replay replay = Replay.of(experiment.protocol(), run);
            Model model = replay.getModel().orElseThrow();
            Matrix inputs = replay.getExamples().inputs();
            assertThat(replay.getResult().metrics().get(Metric.ACCURACY)).isGreaterThan(0.85);
            assertThat(new PerceptronFamily()
                            .restore(run.configuration(), replay.getDatasetShape(), model.getArrays())
                            .predict(inputs)
                            .values())
                    .isEqualTo(model.predict(inputs).values());
        }
    }

    @Test
    void reportsOverflowingWeightsAsDiverged() {
        assertThat(
                        StudyFixtures.trainAllRuns(
                                StudyFixtures.loadExperiment(
                                        "data: {path: wine.csv}\nseeds: 2\ngrid: {model: perceptron, scaling: none, metaplasticity: gaussian, meta_a: 1}")))
                .allMatch(RunResult::isDiverged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iris.csv | output: logsig | hardlim, hardlims or compet
            iris.csv | rule: delta, output: hardlim | hardlim has none
            iris.csv | metaplasticity: posterior | only rule delta
            iris.csv | rule: hebb, learning_rate: 1 | rule is not hebb
            diabetes.csv | rule: hebb | use delta
            """)
    void rejectsInvalidGridWithHint(String data, String gridKeys, String expectedMessage) {
        assertThatThrownBy(() -> StudyFixtures.loadPlan(
                        "data: {path: " + data + "}\ngrid: {model: perceptron, " + gridKeys + "}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }
}
