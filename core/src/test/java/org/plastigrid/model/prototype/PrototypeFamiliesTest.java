package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.MissingParameterException;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;

/** Tests the competitive, SOM, LVQ and RBF families through study files. */
class PrototypeFamiliesTest {
    private static final String IRIS = "path: '" + SampleData.getPath("iris.csv") + "'";
    private static final String UNLABELLED = IRIS + ", target: none, ignore: [species]";
    private static final String DIABETES = "path: '" + SampleData.getPath("diabetes.csv") + "'";

    @TempDir
    Path directory;

    private Experiment loadExperiment(String data, String grid) throws IOException {
        Path study = Files.writeString(
                directory.resolve("study.yaml"), "data: {" + data + "}\nseeds: 3\ngrid: {" + grid + "}");
        return Plan.load(Source.of(study)).experiments().getFirst();
    }

    private List<RunResult> runStudy(String data, String grid) throws IOException {
        Experiment experiment = loadExperiment(data, grid);
        return new Runner(experiment.protocol()).run(experiment.runs(0, experiment.getRunCount()));
    }

    private static double computeMean(List<RunResult> results, Metric metric) {
        return results.stream()
                .mapToDouble(result -> result.metrics().get(metric))
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "model: competitive, epochs: 20",
                "model: som, map: 7x4, epochs: 10, fine_steps: 2000",
                "model: som, map: 1x12, mode: batch, start: random, neighbourhood: bubble, epochs: 9, fine_steps: 1",
                "model: lvq, epochs: 10, fine_rule: lvq3",
                "model: rbf",
                "model: rbf, trainer: trainlm, epochs: 20, validation: 0.2",
                "model: rbf, output: softmax, metaplasticity: posterior, learning_rate: 0.02"
            })
    void learnsIrisAndReproducesRunInReplayAndRestore(String grid) throws IOException {
        List<RunResult> results = runStudy(IRIS, grid);
        assertThat(computeMean(results, Metric.ACCURACY)).isGreaterThan(0.8);

        RunResult last = results.get(2);
        Run run = last.run();
        Replay replay = Replay.withCurve(loadExperiment(IRIS, grid).protocol(), run);
        assertThat(replay.getResult().metrics()).isEqualTo(last.metrics());
        assertThat(replay.curve()).hasSize(last.epochsRun());

        Model model = replay.getModel().orElseThrow();
        ModelFamily family = ModelFamilies.of(run.configuration());
        Matrix inputs = replay.getExamples().inputs();
        assertThat(family.restore(run.configuration(), replay.getDatasetShape(), model.getArrays())
                        .predict(inputs)
                        .values())
                .isEqualTo(model.predict(inputs).values());
        assertThatThrownBy(() -> family.restore(run.configuration(), replay.getDatasetShape(), Map.of()))
                .isInstanceOf(InputException.class);
    }

    @Test
    void reportsErrorsButNoAccuracyForUnlabelledData() throws IOException {
        List<RunResult> maps = runStudy(UNLABELLED, "model: som, map: 5x3, epochs: 5, fine_steps: 0");
        List<RunResult> layers = runStudy(UNLABELLED, "model: competitive, prototypes: 15, epochs: 20");
        assertThat(maps.getFirst().metrics())
                .containsKeys(Metric.QUANTIZATION_ERROR, Metric.TOPOGRAPHIC_ERROR)
                .doesNotContainKeys(Metric.ACCURACY, Metric.TRAIN_ACCURACY, Metric.MSE, Metric.TRAIN_MSE);
        assertThat(layers.getFirst().metrics()).doesNotContainKey(Metric.TOPOGRAPHIC_ERROR);
        // The neighbourhood function trades quantization error for topology preservation.
        assertThat(computeMean(layers, Metric.QUANTIZATION_ERROR))
                .isLessThan(computeMean(maps, Metric.QUANTIZATION_ERROR));
    }

    @Test
    void predictsUnitIndexForUnlabelledData() throws IOException {
        Experiment experiment = loadExperiment(UNLABELLED, "model: competitive, prototypes: 3, epochs: 5");
        Replay replay = Replay.of(experiment.protocol(), experiment.runs(0, 1).getFirst());
        assertThat(replay.testPredictions().orElseThrow().predicted()).containsOnly(0, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"model: rbf", "model: competitive", "model: som, map: 4x3, fine_steps: 0"})
    void outperformsMeanPredictorInRegression(String grid) throws IOException {
        assertThat(computeMean(runStudy(DIABETES, grid + ", epochs: 30"), Metric.R2))
                .isGreaterThan(0.15);
    }

    @ParameterizedTest
    @ValueSource(strings = {"competitive", "som, fine_steps: 0", "som, mode: batch, fine_steps: 0", "lvq", "rbf"})
    void appliesMetaplasticityUnlessItsSlopeIsZero(String model) throws IOException {
        String grid = "model: " + model + ", epochs: 3";
        RunResult plain = runStudy(IRIS, grid).getFirst();
        assertThat(runStudy(IRIS, grid + ", metaplasticity: gaussian, meta_b: 0")
                        .getFirst()
                        .metrics())
                .isEqualTo(plain.metrics());

        RunResult weighted = runStudy(IRIS, grid + ", metaplasticity: density").getFirst();
        Metric changed = model.equals("rbf") ? Metric.MSE : Metric.QUANTIZATION_ERROR;
        assertThat(weighted.metrics().get(changed)).isNotEqualTo(plain.metrics().get(changed));
        assertThat(weighted.metrics().get(Metric.EFFECTIVE_ROWS))
                .isLessThan(plain.metrics().get(Metric.EFFECTIVE_ROWS));
    }

    @Test
    void divergesOnlyForInfiniteMultipliers() throws IOException {
        String published = ", epochs: 3, metaplasticity: gaussian, meta_a: 1e-9, meta_b: ";
        assertThat(runStudy(IRIS, "model: [competitive, som], fine_steps: 0" + published + "3"))
                .noneMatch(RunResult::isDiverged);
        assertThat(runStudy(IRIS, "model: [competitive, som, lvq, rbf]" + published + "1000"))
                .allMatch(RunResult::isDiverged);
    }

    @Test
    void replacesEpochsWithStepsAndStartsAnEpochPerPhase() throws IOException {
        RunResult result =
                runStudy(IRIS, "model: som, steps: 106, fine_steps: 105").getFirst();
        assertThat(result.run().configuration().values()).doesNotContainKey("epochs");
        assertThat(result.epochsRun()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model: lvq, rule: [olvq1, lvq2.1, lvq3], window: [0.2, 0.3], epsilon: [0.1, 0.2] | 7
            model: lvq, fine_rule: [none, lvq1], fine_steps: [100, 200]                      | 3
            model: som, mode: [online, batch], learning_rate: [0.1, 0.2]                     | 3
            model: som, map: [12x8, 12 X 8], fine_steps: [0, 10], fine_radius: [1, 2]        | 3
            model: [mlp, rbf, competitive, som, lvq], prototypes: [6, 9], hidden: [2, 3]     | 9
            """)
    void expandsParameterOnlyWhereItApplies(String grid, long expectedCount) throws IOException {
        assertThat(loadExperiment(IRIS, grid).grid().size()).isEqualTo(expectedCount);
    }

    @Test
    void enablesFinePhaseFromFineSteps() throws IOException {
        assertThat(loadExperiment(IRIS, "model: lvq, fine_steps: 50")
                        .grid()
                        .get(0)
                        .values())
                .containsEntry("fine_rule", "lvq1");
        assertThat(loadExperiment(IRIS, "model: lvq").grid().get(0).values())
                .doesNotContainKeys("fine_rule", "fine_steps");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model: som, map: 1x1                           | from 2 to 100,000 units
            model: som, map: 1000x1000                     | not "1000x1000"
            model: som, map: 12                            | such as 12x8
            model: som, learning_rate: 2                   | at most 1
            model: som, steps: 10, epochs: 10              | it applies when steps is off
            model: som, metaplasticity: posterior          | use gaussian or density
            model: lvq, prototypes: 2                      | each of the 3 classes
            model: lvq, rule: lvq21                        | did you mean
            model: lvq, window: 0.2                        | lvq2.1 or lvq3
            model: competitive, prototypes: 106            | the 105 training rows
            model: rbf, hidden: 4                          | model is mlp
            model: rbf, output: softmax, trainer: trainlm  | use trainscg
            """)
    void rejectsInvalidGrid(String grid, String expectedMessage) {
        assertThatThrownBy(() -> loadExperiment(IRIS, grid))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("study.yaml:3", expectedMessage);
    }

    @Test
    void requiresClassesForLvqAndTargetForRbf() {
        assertThatThrownBy(() -> loadExperiment(DIABETES, "model: lvq"))
                .hasMessageContaining("does not learn from regression");
        assertThatThrownBy(() -> loadExperiment(UNLABELLED, "model: rbf"))
                .hasMessageContaining("does not learn from unlabelled");
    }

    /** A default would silently change the predictions of a model that was trained with another value. */
    @ParameterizedTest
    @ValueSource(strings = {"output", "targets", "steepness"})
    void rejectsRbfModelWithoutOutputLayerKey(String key) throws IOException {
        Experiment experiment = loadExperiment(IRIS, "model: rbf, epochs: 1, steepness: 2, targets: zero_one");
        Run run = experiment.getRun(0);
        Replay replay = Replay.of(experiment.protocol(), run);
        Map<String, Matrix> arrays = replay.getModel().orElseThrow().getArrays();
        Map<String, Object> values = new HashMap<>(run.configuration().values());
        values.remove(key);
        Configuration incomplete = Configuration.of(values);

        assertThatThrownBy(() -> ModelFamilies.of(incomplete).restore(incomplete, replay.getDatasetShape(), arrays))
                .isInstanceOf(MissingParameterException.class)
                .hasMessageContaining(key);
    }
}
