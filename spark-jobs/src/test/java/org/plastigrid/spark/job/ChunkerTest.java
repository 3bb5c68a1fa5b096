package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.spark.store.RunSet;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Plan;

@ParameterizedClass(name = "{0} lanes")
@ValueSource(ints = {4, 8, 16})
class ChunkerTest {
    @Parameter
    int laneCount;

    @TempDir
    Path directory;

    private List<Chunk> createChunks(Plan plan, RunSet storedRuns, int coreCount) {
        PendingRuns pendingRuns = PendingRuns.of(plan, experimentIndex -> storedRuns);
        Chunker chunker = new Chunker(pendingRuns, laneCount);
        List<Chunk> chunks = new ArrayList<>();
        while (chunker.hasNext()) {
            chunks.addAll(chunker.createNextWave(
                    Math.max(512, 2 * coreCount), coreCount, ResultLimits.of(1L << 30, 4L << 30, coreCount)));
        }
        return chunks;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, 0.5, 0.999, 1})
    void assignsEachPendingRunToOneChunk(double storedFraction) throws IOException {
        Plan plan = loadIrisPlan(
                directory, 777, "{hidden: [2, 40-40], epochs: [10, 5000], learning_rate: [0.1, 0.2, 0.3]}");
        RunSet storedRuns = new RunSet();
        Random random = new Random(1);
        long[] pendingIndexes = LongStream.range(0, plan.getRunCount())
                .filter(run -> random.nextDouble() >= storedFraction || !storedRuns.add(run))
                .toArray();

        List<Chunk> chunks = createChunks(plan, storedRuns, 2);

        assertThat(chunks.stream()
                        .flatMapToLong(chunk -> Arrays.stream(chunk.getRunIndexes()))
                        .sorted()
                        .toArray())
                .isEqualTo(pendingIndexes);
        assertThat(chunks).allMatch(chunk -> chunk.getRunIndexes().length <= Chunker.MAX_RUN_COUNT);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16, 1000})
    void balancesCoresWhenLastConfigurationsCostAHundredTimesMore(int coreCount) throws IOException {
        Plan plan =
                loadIrisPlan(directory, 128 * coreCount, "[{hidden: 8, epochs: 1000}, {hidden: 8, epochs: 100000}]");
        PriorityQueue<Double> finishTimes = new PriorityQueue<>(Collections.nCopies(coreCount, 0.0));

        createChunks(plan, new RunSet(), coreCount)
                .forEach(chunk -> finishTimes.add(finishTimes.remove() + chunk.estimatedSeconds()));

        double meanLoad =
                new CostEstimator(plan.experiments().getFirst(), laneCount).estimateTrainingSeconds() / coreCount;
        assertThat(Collections.max(finishTimes)).isBetween(0.999 * meanLoad, 1.05 * meanLoad);
    }

    /**
     * A chunk of one vector takes longer per run than its estimate says. Graham's bound for list scheduling is the
     * mean load plus the last job, which here should be one vector of runs.
     */
    @ParameterizedTest
    @CsvSource({"2, 64", "2, 128", "2, 320", "16, 64", "16, 128", "16, 320"})
    void boundsMakespanByMeanLoadPlusOneVector(int coreCount, int runsPerCore) throws IOException {
        String grid = "{hidden: 3, epochs: 100000}";
        Plan plan = loadIrisPlan(directory, runsPerCore * coreCount, grid);
        PriorityQueue<Double> finishTimes = new PriorityQueue<>(Collections.nCopies(coreCount, 0.0));

        for (Chunk chunk : createChunks(plan, new RunSet(), coreCount)) {
            finishTimes.add(finishTimes.remove() + estimateSeconds(chunk.getRunIndexes().length, grid));
        }

        double meanLoad = estimateSeconds(runsPerCore * coreCount, grid) / coreCount;
        assertThat(Collections.max(finishTimes)).isLessThan(meanLoad + estimateSeconds(laneCount, grid));
    }

    private double estimateSeconds(int seedCount, String grid) throws IOException {
        return new CostEstimator(
                        loadIrisPlan(directory, seedCount, grid).experiments().getFirst(), laneCount)
                .estimateTrainingSeconds();
    }

    @Test
    void alignsChunksToFullVectorsAcrossConfigurations() throws IOException {
        Plan plan = loadIrisPlan(
                directory, 10, "{hidden: 8, epochs: 20000, learning_rate: {from: 0.01, to: 0.8, steps: 80}}");

        assertThat(createChunks(plan, new RunSet(), 4))
                .hasSizeGreaterThan(8)
                .allMatch(chunk -> chunk.getRunIndexes().length % laneCount == 0);
    }

    @Test
    void limitsChunkDuration() throws IOException {
        Plan plan = loadIrisPlan(directory, 100_000, "{hidden: 8, epochs: 20000}");

        assertThat(createChunks(plan, new RunSet(), 1))
                .allMatch(chunk -> chunk.estimatedSeconds() < 1.5 * Chunker.MAX_SECONDS);
    }

    @Test
    void estimatesCostOfPendingRunsOnly() throws IOException {
        Plan plan = loadIrisPlan(directory, 5000, "[{hidden: 8, epochs: 100000}, {hidden: 8, epochs: 1000}]");
        RunSet storedRuns = new RunSet();
        LongStream.range(0, 5000).forEach(storedRuns::add);

        assertThat(PendingRuns.of(plan, experimentIndex -> storedRuns).estimateSeconds(laneCount))
                .isCloseTo(estimateSeconds(5000, "{hidden: 8, epochs: 1000}"), withinPercentage(0.001));
    }
}
