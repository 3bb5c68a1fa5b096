package org.plastigrid.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.PreprocessingPlan;
import org.plastigrid.study.PreprocessingTask;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.Runner;
import org.plastigrid.study.StudyFixtures;

@Timeout(120)
class PreprocessingCacheTest {
    private final Experiment experiment = StudyFixtures.loadExperiment("""
            data: {path: textures}
            seeds: 3
            grid: {features: gabor, image_size: 24, pca: 5, select: sfs, select_max: 2, hidden: [2, 3], epochs: 5}
            """);
    private final List<Run> runs = experiment.runs(0, experiment.getRunCount());

    private static List<DimensionReduction> createProjection(int inputCount, int axisCount) {
        double[][] axes = Collections.nCopies(axisCount, new double[inputCount]).toArray(double[][]::new);
        return List.of(new PcaProjection(new double[inputCount], new double[axisCount], axes));
    }

    @Test
    void suppliesPrecomputedReductionsAndChangesNoResult() {
        List<SplitKey> keys = runs.stream().map(Run::toSplitKey).distinct().toList();
        PreprocessingResults results = new SplitPreprocessor(
                        new PreprocessingCache(experiment.protocol()), MemoryBudget.ofCurrentJvm(), false)
                .fitReductions(keys);
        PreprocessingCache cache = new PreprocessingCache(experiment.protocol(), results);

        assertThat(keys).hasSize(3);
        assertThat(Replay.of(cache, runs.getLast()).getPreprocessing().reductions())
                .hasSize(2)
                .zipSatisfy(
                        results.reductions().get(keys.getLast()),
                        (actual, expected) -> assertThat(actual).isSameAs(expected));
        assertThat(new Runner(cache, MemoryBudget.ofCurrentJvm()).run(runs))
                .map(StudyFixtures::formatBits)
                .isEqualTo(StudyFixtures.trainAllRuns(experiment).stream()
                        .map(StudyFixtures::formatBits)
                        .toList());
    }

    /** The reference is the extraction of all rows at once, which {@code predict} uses. */
    @Test
    void suppliesFeaturesAssembledFromBlocksWithoutCopying() {
        Experiment pixels = StudyFixtures.loadExperiment("data: {path: textures}\ngrid: {image_size: 128}");
        Table images = pixels.getDataset().getInputs();
        List<PreprocessingTask.Extraction> tasks =
                PreprocessingPlan.of(pixels, runIndex -> runIndex).extractions();
        FeatureExtractor extractor = tasks.getFirst().getExtractor(pixels);
        FeatureTable.Builder builder = new FeatureTable.Builder(images, extractor);
        assertThat(tasks).hasSize(2);
        for (PreprocessingTask.Extraction task : tasks.reversed()) {
            assertThat(builder.build()).isEmpty();
            builder.addBlock(task.firstRow(), task.extractBlock(pixels));
        }
        FeatureTable table = builder.build().orElseThrow();
        PreprocessingCache cache =
                new PreprocessingCache(pixels.protocol(), new PreprocessingResults(Map.of(extractor, table), Map.of()));

        double[][] expected = extractor.transformTable(images).columns().stream()
                .map(column -> ((Column.Numeric) column).values())
                .toArray(double[][]::new);
        assertThat(Arrays.deepEquals(table.columns(), expected)).isTrue();
        assertThat(Arrays.deepEquals(FeatureTable.extract(images, extractor).columns(), expected))
                .isTrue();
        assertThat(getLastColumn(cache, extractor)).isSameAs(table.columns()[128 * 128 - 1]);
    }

    private static double[] getLastColumn(PreprocessingCache cache, FeatureExtractor extractor) {
        return ((Column.Numeric)
                        cache.getFeatureDataset(extractor).getInputs().columns().getLast())
                .values();
    }

    @Test
    void extractsMissingFeaturesOnce() {
        PreprocessingCache cache = new PreprocessingCache(experiment.protocol());
        FeatureExtractor extractor =
                FeatureExtractor.of(experiment.grid().get(0)).orElseThrow();

        assertThat(getLastColumn(cache, extractor)).isSameAs(getLastColumn(cache, extractor));
    }

    @Test
    void blocksSecondThreadUntilFirstHasFittedTheSameKey() throws InterruptedException {
        PreprocessingCache cache = new PreprocessingCache(experiment.protocol());
        SplitKey key = runs.getFirst().toSplitKey();
        List<DimensionReduction> expected = createProjection(2, 1);
        AtomicReference<List<DimensionReduction>> actual = new AtomicReference<>();
        Thread second = new Thread(() -> actual.set(cache.getReductions(key, List::of)));

        cache.getReductions(key, () -> {
            second.start();
            while (second.getState() != Thread.State.BLOCKED && second.isAlive()) {
                Thread.yield();
            }
            return expected;
        });
        second.join();

        assertThat(actual.get()).isSameAs(expected);
    }

    /** By hand: 1,024 axes of 4,096 doubles are 32 MiB, so the precomputed entry and one more fill the 64 MiB. */
    @Test
    void recomputesReductionsBeyondItsCapacity() {
        List<DimensionReduction> large = createProjection(4096, 1024);
        PreprocessingCache cache = new PreprocessingCache(
                experiment.protocol(),
                new PreprocessingResults(Map.of(), Map.of(runs.get(0).toSplitKey(), large)));
        cache.getReductions(runs.get(1).toSplitKey(), () -> large);
        cache.getReductions(runs.get(2).toSplitKey(), () -> large);

        assertThat(runs.subList(0, 3))
                .map(run -> cache.getReductions(run.toSplitKey(), List::of) == large)
                .containsExactly(true, true, false);
    }

    @Test
    void fitsFinalModelWithoutTheReductionsOfASplit() {
        PreprocessingCache cache = new PreprocessingCache(experiment.protocol());
        SplitPreprocessor preprocessor = new SplitPreprocessor(cache, MemoryBudget.ofCurrentJvm(), false);
        SplitKey key = runs.getFirst().toSplitKey();

        assertThat(preprocessor.prepareSplit(key).data().preprocessing().reductions())
                .doesNotContainAnyElementsOf(
                        preprocessor.prepareAllRows(key).data().preprocessing().reductions());
    }
}
