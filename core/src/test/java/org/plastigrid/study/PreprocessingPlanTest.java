package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.training.SplitKey;

class PreprocessingPlanTest {
    private static List<Long> listReductionRunIndexes(Experiment experiment, LongUnaryOperator nextPending) {
        return PreprocessingPlan.of(experiment, nextPending).reductions().stream()
                .map(PreprocessingTask::runIndex)
                .toList();
    }

    @Test
    void listsEachSplitOnceForAllConfigurations() {
        Experiment experiment = StudyFixtures.loadExperiment("""
                data: {path: textures}
                seeds: 3
                grid: {features: gabor, image_size: 24, pca: 5, hidden: [2, 3], learning_rate: [0.1, 0.3]}
                """);

        assertThat(PreprocessingPlan.of(experiment, runIndex -> runIndex).extractions())
                .hasSize(1);
        assertThat(listReductionRunIndexes(experiment, runIndex -> runIndex)).containsExactly(0L, 1L, 2L);
        assertThat(listReductionRunIndexes(experiment, runIndex -> Math.max(runIndex, 2)))
                .containsExactly(2L, 3L, 4L);
        assertThat(listReductionRunIndexes(experiment, runIndex -> Math.max(runIndex, 11)))
                .containsExactly(11L);
    }

    /** The reference is a pass over every run. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wine.csv     | pca: [off, 2, 3], scaling: [zscore, max], class_weight: [none, balanced], hidden: [2, 3]
            wine.csv     | select: sfs, select_max: [1, 2], hidden: [2, 3], validation: [0.1, 0.2], patience: [2, 3]
            diabetes.csv | pca_variance: [0.5, 0.9], target_scaling: [minmax, zscore], clip: [2, 3], epochs: [1, 2]
            wbcd.csv     | pca: 2, missing: [impute, drop], shuffle_target: [true, false], model: [mlp, lvq]
            """)
    void listsExactlyTheDistinctKeysOfPendingRuns(String data, String grid) {
        Experiment experiment = StudyFixtures.loadExperiment(
                "data: {path: " + data + "}\nseeds: 2\nevaluation: {folds: 2}\ngrid: {" + grid + "}");
        LongUnaryOperator nextMultipleOfThree = runIndex -> Math.ceilDiv(runIndex, 3) * 3;
        List<SplitKey> expected = LongStream.range(0, experiment.getRunCount())
                .filter(runIndex -> runIndex % 3 == 0)
                .mapToObj(runIndex -> experiment.getRun(runIndex).toSplitKey())
                .filter(key -> key.options().inputOptions().hasReduction())
                .distinct()
                .toList();

        assertThat(listReductionRunIndexes(experiment, nextMultipleOfThree))
                .map(runIndex -> experiment.getRun(runIndex).toSplitKey())
                .isEqualTo(expected);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void doesNotEnumerateConfigurationsWithEqualPreprocessing() {
        Experiment experiment = StudyFixtures.loadExperiment("""
                data: {path: iris.csv}
                seeds: 5
                grid:
                  pca: [2, 3]
                  learning_rate: {from: 0.001, to: 1, steps: 1000}
                  steepness: {from: 0.001, to: 1, steps: 1000}
                  epochs: {from: 1, to: 1000}
                """);

        assertThat(listReductionRunIndexes(experiment, runIndex -> runIndex)).hasSize(2 * 5);
    }

    /** By hand: a projection has 30 + 2 rows of 128 x 128 doubles, which are 4 MiB, so eight reach the limit of 32 MiB. */
    @Test
    void limitsTotalSizeOfProjections() {
        Experiment experiment =
                StudyFixtures.loadExperiment("data: {path: textures}\nseeds: 20\ngrid: {image_size: 128, pca: 30}");

        assertThat(listReductionRunIndexes(experiment, runIndex -> runIndex)).hasSize(8);
    }
}
