package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingResult;

class RunnerMemoryTest {
    private static final long BUDGET = 128 << 20;

    /** Returns the number of runs in each call to a stub trainer. */
    private static List<Integer> recordBatchSizes(String study, long budget) {
        Experiment experiment = StudyFixtures.loadExperiment(study);

        List<Integer> sizes = new ArrayList<>();
        Trainer stub = requests -> {
            sizes.add(requests.size());
            return Collections.nCopies(requests.size(), new TrainingResult(null, StopReason.DIVERGED, 0, 0, Map.of()));
        };
        StudyFixtures.createRunner(experiment, stub, budget).predict(experiment.runs(0, experiment.getRunCount()));
        return sizes;
    }

    /** By hand: 5 x 2000 + 2001 x 2000 + 2001 x 3 floats are 16 MB, so a quarter of the budget holds two at most. */
    @Test
    void limitsBatchSizeOfLargeNetworks() {
        assertThat(recordBatchSizes("data: {path: iris.csv}\nseeds: 50\ngrid: {hidden: 2000-2000}", BUDGET))
                .isNotEmpty()
                .allMatch(size -> size <= 2);
    }

    @Test
    void trainsSmallNetworksInOneBatch() {
        assertThat(recordBatchSizes("data: {path: iris.csv}\nseeds: 256\ngrid: {hidden: 32-16}", BUDGET))
                .containsExactly(256);
    }

    @Test
    void trainsMediumNetworksInFullVectorPairs() {
        assertThat(recordBatchSizes("data: {path: iris.csv}\nseeds: 256\ngrid: {hidden: 130-130}", BUDGET))
                .hasSizeGreaterThan(1)
                .allMatch(size -> size % 32 == 0);
    }

    /** By hand: 10 axes of 1,024 doubles are 80 kB, so 128 kB are exceeded by the second split. Its rows take 2 kB. */
    @Test
    void countsPrincipalComponentsTowardBudget() {
        assertThat(recordBatchSizes("data: {path: textures}\nseeds: 4\ngrid: {image_size: 32, pca: 10}", 128 << 10))
                .allMatch(size -> size <= 2);
    }

    /** The reference is the size of the arrays of a trained model. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "hidden: 40-40, epochs: 1",
                "model: perceptron, epochs: 1",
                "model: competitive, prototypes: 100, epochs: 1",
                "model: som, epochs: 1",
                "model: lvq, prototypes: 60, epochs: 1",
                "model: rbf, prototypes: 100, epochs: 1"
            })
    void boundsTrainedModelByFootprint(String grid) {
        Experiment experiment = StudyFixtures.loadExperiment("data: {path: iris.csv}\ngrid: {" + grid + "}");
        Run run = experiment.runs(0, 1).getFirst();
        long modelBytes = Replay.of(experiment.protocol(), run).getModel().orElseThrow().getArrays().values().stream()
                .mapToLong(array -> (long) Float.BYTES * array.values().length)
                .sum();

        assertThat(ModelFamilies.of(run.configuration())
                        .estimateFootprint(
                                run.configuration(), experiment.protocol().getShape())
                        .bytesPerRun())
                .isBetween(modelBytes, 4 * modelBytes + 1_000);
    }

    /** The reference is a replay of each run. */
    @Test
    void streamsEachRunsPredictionsInOrder() {
        Experiment experiment =
                StudyFixtures.loadExperiment("data: {path: iris.csv}\nseeds: 3\ngrid: {hidden: 2, epochs: 1}");
        List<Run> runs = experiment.runs(0, 3);
        List<Run> visited = new ArrayList<>();

        new Runner(experiment.protocol()).forEachPrediction(runs, (run, predictions) -> {
            visited.add(run);
            assertThat(predictions)
                    .usingRecursiveComparison()
                    .isEqualTo(Replay.of(experiment.protocol(), run)
                            .testPredictions()
                            .orElseThrow());
        });

        assertThat(visited).isEqualTo(runs);
    }

    /** The reference is a pass over every configuration. */
    @Test
    void findsTheLargestRunOfAGrid() {
        Experiment experiment = StudyFixtures.loadExperiment("""
                data: {path: textures}
                grid: {image_size: [8, 32, 16], hidden: [5, 300-300, 20], trainer: [sgd, trainrp, adam]}
                """);
        MemoryEstimate estimate = new MemoryEstimate(experiment);
        long expected = 0;
        for (long index = 0; index < experiment.grid().size(); index++) {
            expected = Math.max(
                    expected, estimate.estimateRunBytes(experiment.grid().get(index)));
        }

        assertThat(estimate.findMaximum(estimate::estimateRunBytes)).isEqualTo(expected);
    }
}
