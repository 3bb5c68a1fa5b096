package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Model;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.training.PreprocessingCache;

class RunnerTest {
    @TempDir
    Path directory;

    private Experiment loadExperiment(Path data, String keys, String evaluation, String grid) throws IOException {
        Path file = Files.writeString(
                directory.resolve("study.yaml"),
                "data: {path: '%s', %s}\nevaluation: {%s}\nseeds: 3\ngrid: {%s}\n"
                        .formatted(data, keys, evaluation, grid));
        return Plan.load(Source.of(file)).experiments().get(0);
    }

    private static List<Run> listRuns(Experiment experiment) {
        return experiment.runs(0, experiment.getRunCount());
    }

    private static List<RunResult> clearTimings(List<RunResult> results) {
        return results.stream()
                .map(result -> new RunResult(
                        result.run(),
                        result.stopReason(),
                        result.epochsRun(),
                        0,
                        result.metrics(),
                        result.externalMetrics(),
                        result.confusionJson()))
                .toList();
    }

    @Test
    void givesSameResultsForAnyBudgetCacheStateAndReplay() throws IOException {
        Experiment experiment = loadExperiment(
                SampleData.getPath("wbcd.csv"),
                "",
                "folds: 2",
                "epochs: 3, scaling: [zscore, minmax], validation: [0, 0.2]");
        Protocol protocol = experiment.protocol();
        List<Run> runs = listRuns(experiment);
        Runner runner = new Runner(protocol);
        List<RunResult> batchedResults = clearTimings(runner.run(runs));

        assertThat(batchedResults).map(RunResult::run).isEqualTo(runs);
        assertThat(batchedResults.get(0).metrics().get(Metric.ACCURACY)).isBetween(0.9, 1.0);
        assertThat(clearTimings(runner.run(runs))).isEqualTo(batchedResults);
        assertThat(clearTimings(new Runner(new PreprocessingCache(protocol), new MemoryBudget(0, 1)).run(runs)))
                .isEqualTo(batchedResults);
        assertThat(clearTimings(runs.stream()
                        .map(run -> Replay.withCurve(protocol, run).getResult())
                        .toList()))
                .isEqualTo(batchedResults);
    }

    @Test
    void rejectsNegativeCacheSize() throws IOException {
        Experiment experiment = loadExperiment(SampleData.getPath("iris.csv"), "", "", "hidden: 2");

        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        new Runner(new PreprocessingCache(experiment.protocol()), MemoryBudget.ofCurrentJvm(), -1))
                .withMessage("cacheBytes is -1, but must be at least 0");
    }

    @Test
    void cachesPreparedSplitFromSecondRequest() throws IOException {
        Experiment experiment = loadExperiment(SampleData.getPath("iris.csv"), "", "", "hidden: 2");
        StubTrainer trainer = new StubTrainer(0.5f);
        Runner runner = StudyFixtures.createRunner(experiment, trainer, 1 << 20);
        for (int call = 0; call < 3; call++) {
            runner.run(listRuns(experiment));
        }

        assertThat(trainer.calls.get(2).get(0).examples())
                .isSameAs(trainer.calls.get(1).get(0).examples())
                .isNotSameAs(trainer.calls.get(0).get(0).examples());
    }

    @Test
    void sharesExamplesAmongRunsWithEqualSeedAndPreprocessing() throws IOException {
        Experiment experiment =
                loadExperiment(SampleData.getPath("iris.csv"), "", "", "hidden: [2, 3], scaling: [zscore, max]");
        StubTrainer trainer = new StubTrainer(0.5f);
        StudyFixtures.createRunner(experiment, trainer, 1 << 20).run(listRuns(experiment));

        assertThat(trainer.calls).singleElement().satisfies(call -> {
            assertThat(call).hasSize(2 * 2 * 3);
            assertThat(call.stream().map(TrainingRequest::examples).distinct()).hasSize(2 * 3);
        });
    }

    @Test
    void marksRunWithNonFiniteOutputsAsDiverged() throws IOException {
        Experiment experiment = loadExperiment(SampleData.getPath("iris.csv"), "", "", "epochs: 1");
        StubTrainer trainer = new StubTrainer(Float.POSITIVE_INFINITY);

        assertThat(StudyFixtures.createRunner(experiment, trainer, 0).run(listRuns(experiment)))
                .hasSize(3)
                .allSatisfy(result -> {
                    assertThat(result.isDiverged()).isTrue();
                    assertThat(result.metrics()).isEmpty();
                    assertThat(result.confusionJson()).isNull();
                });
    }

    @ParameterizedTest
    @CsvSource({"wbcd.csv, 'class_weight: balanced'", "diabetes.csv, 'shuffle_target: true'"})
    void excludesTestRowsFromPreprocessingAndTraining(String sample, String option) throws IOException {
        String grid = "epochs: 5, clip: 2, validation: 0.2, metaplasticity: gaussian, " + option;
        Experiment original = loadExperiment(SampleData.getPath(sample), "categorical: 2", "holdout: 0.3", grid);
        Run run = listRuns(original).get(0);
        Replay before = Replay.of(original.protocol(), run);

        List<String> lines = new ArrayList<>(Files.readAllLines(SampleData.getPath(sample)));
        for (int row : before.testPredictions().orElseThrow().rowNumbers()) {
            String[] cells = lines.get(row).split(",");
            cells[1] = "unseen";
            cells[2] = "";
            cells[3] = "-1e90";
            lines.set(row, String.join(",", cells));
        }
        Path changed = Files.write(directory.resolve(sample), lines);
        Replay after = Replay.of(
                loadExperiment(changed, "categorical: 2", "holdout: 0.3", grid).protocol(), run);

        assertThat(after.getPreprocessing()).isEqualTo(before.getPreprocessing());
        assertThat(after.getModel().orElseThrow().getArrays())
                .isNotEmpty()
                .usingRecursiveComparison()
                .isEqualTo(before.getModel().orElseThrow().getArrays());
        assertThat(after.getResult().metrics().get(Metric.MSE))
                .isNotEqualTo(before.getResult().metrics().get(Metric.MSE));
    }

    @Test
    void scoresExternalSetWithoutChangingOtherMetrics() throws IOException {
        Path external = Files.write(
                directory.resolve("external.csv"),
                // One more digit makes each row a new one.
                Files.readAllLines(SampleData.getPath("iris.csv")).subList(0, 61).stream()
                        .map(line -> line.replaceFirst("^(\\d)\\.?(\\d?),", "$1.$2\\01,"))
                        .toList());
        Experiment withoutExternalSet =
                loadExperiment(SampleData.getPath("iris.csv"), "", "holdout: 0.3", "epochs: 20");
        Experiment withExternalSet = loadExperiment(
                SampleData.getPath("iris.csv"), "test: '" + external + "'", "holdout: 0.3", "epochs: 20");
        Replay replay =
                Replay.of(withExternalSet.protocol(), listRuns(withExternalSet).get(0));
        Predictions predictions = replay.getExternalPredictions().orElseThrow();

        assertThat(replay.getResult().metrics())
                .isEqualTo(Replay.of(
                                withoutExternalSet.protocol(),
                                listRuns(withoutExternalSet).get(0))
                        .getResult()
                        .metrics());
        assertThat(predictions.rowNumbers())
                .isEqualTo(IntStream.rangeClosed(1, 60).toArray());
        assertThat(replay.getResult().externalMetrics().get(Metric.ACCURACY))
                .isEqualTo(IntStream.range(0, 60)
                                .filter(row -> predictions.predicted()[row] == (row < 50 ? 0 : 1))
                                .count()
                        / 60.0);
    }

    @Test
    void downsamplesLongCurveAndEndsAtFinalErrors() throws IOException {
        Experiment experiment =
                loadExperiment(SampleData.getPath("diabetes.csv"), "", "", "epochs: 2003, trainer: traingd, hidden: 2");
        Replay replay =
                Replay.withCurve(experiment.protocol(), listRuns(experiment).get(0));
        List<Replay.Point> curve = replay.curve();
        Map<Metric, Double> metrics = replay.getResult().metrics();

        assertThat(curve)
                .hasSizeBetween(300, 600)
                .map(Replay.Point::epoch)
                .startsWith(1, 2, 3)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(curve.get(curve.size() - 1))
                .isEqualTo(new Replay.Point(
                        2003,
                        OptionalDouble.of(metrics.get(Metric.TRAIN_MSE)),
                        OptionalDouble.empty(),
                        OptionalDouble.of(metrics.get(Metric.MSE))));
        // The target's standard deviation is 77, so an error on the 0..1 scale would be far below this.
        assertThat(metrics.get(Metric.RMSE)).isBetween(40.0, 90.0);
    }

    @Test
    void trainsFinalModelOnAllRows() throws IOException {
        Experiment experiment = loadExperiment(SampleData.getPath("iris.csv"), "", "folds: 5", "epochs: 1");
        Replay replay = Replay.trainOnAllRows(
                experiment.protocol(), listRuns(experiment).get(0).configuration(), 1);

        assertThat(replay.getTrainingPredictions().orElseThrow().rowNumbers())
                .isEqualTo(IntStream.rangeClosed(1, 150).toArray());
    }

    /** Records its requests, and returns models with a constant output. */
    private static final class StubTrainer implements Trainer {
        private final List<List<TrainingRequest>> calls = new ArrayList<>();
        private final float output;

        StubTrainer(float output) {
            this.output = output;
        }

        @Override
        public List<TrainingResult> train(List<TrainingRequest> requests) {
            calls.add(requests);
            return Collections.nCopies(
                    requests.size(), new TrainingResult(new ConstantModel(output), StopReason.EPOCHS, 1, 0, Map.of()));
        }
    }

    private record ConstantModel(float output) implements Model {
        @Override
        public Matrix predict(Matrix inputs) {
            Matrix outputs = new Matrix(inputs.rows(), 3);
            Arrays.fill(outputs.values(), output);
            return outputs;
        }

        @Override
        public Map<String, Matrix> getArrays() {
            return Map.of();
        }
    }
}
