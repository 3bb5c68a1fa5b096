package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.Source;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.store.RunSet;
import org.plastigrid.study.Plan;
import org.plastigrid.study.PreprocessingTask;

class ResultLimitsTest {
    private static final long GIGABYTE = 1L << 30;

    @TempDir
    Path directory;

    private Plan createPlan(int classCount, int seedCount) throws IOException {
        Files.write(
                directory.resolve("classes.csv"),
                IntStream.rangeClosed(0, 4 * classCount)
                        .mapToObj(row -> row == 0 ? "x,label" : Math.sin(row) + ",c" + row % classCount)
                        .toList());
        return Plan.load(Source.of(StoreFixtures.writeStudy(
                directory, "data: {path: classes.csv}\nseeds: " + seedCount + "\ngrid: {hidden: 2, epochs: 1}")));
    }

    /** By hand: a confusion matrix in JSON has at least a digit and a comma for each pair of classes. */
    @ParameterizedTest
    @CsvSource({"100, 60000, 1024, 2", "1000, 600, 1024, 2", "1000, 600, 16, 64", "100, 60000, 0, 1000"})
    void fitsWavesAndChunksInResultLimits(int classCount, int runCount, long maxResultMegabytes, int coreCount)
            throws IOException {
        PendingRuns pendingRuns = PendingRuns.of(createPlan(classCount, runCount), _ -> new RunSet());
        Chunker chunker = new Chunker(pendingRuns, 16);
        ResultLimits limits = ResultLimits.of(maxResultMegabytes << 20, GIGABYTE, coreCount);
        long runBytes = 2L * classCount * classCount;
        long maxJobBytes = maxResultMegabytes == 16 ? 8 << 20 : GIGABYTE / 16;
        long totalRunCount = 0;

        while (chunker.hasNext()) {
            List<Chunk> wave = chunker.createNextWave(512, coreCount, limits);
            long waveRunCount = wave.stream()
                    .mapToLong(chunk -> chunk.getRunIndexes().length)
                    .sum();
            assertThat(waveRunCount * runBytes).isBetween(runBytes, maxJobBytes);
            assertThat(wave).allMatch(chunk -> chunk.getRunIndexes().length * runBytes <= 8 << 20);
            totalRunCount += waveRunCount;
        }

        assertThat(totalRunCount).isEqualTo(runCount);
    }

    @Test
    void boundsTrainedBatchByEstimate() throws IOException {
        Plan plan = createPlan(100, 10);
        long batchBytes = StoreFixtures.trainBatch(plan, 0, 10).estimateHeapBytes();

        assertThat(10 * ResultLimits.estimateRunBytes(plan.experiments().getFirst()))
                .isBetween(batchBytes - 1_000, batchBytes * 11 / 10);
    }

    @Test
    void allowsFullChunksOfFewClassesOnLargeCluster() throws IOException {
        long runBytes =
                ResultLimits.estimateRunBytes(createPlan(5, 1).experiments().getFirst());

        assertThat(ResultLimits.of(GIGABYTE, 2 * GIGABYTE, 1000).taskBytes())
                .isGreaterThanOrEqualTo(Chunker.MAX_RUN_COUNT * runBytes);
    }

    @Test
    void splitsPreprocessingIntoJobsByResultBytes() {
        List<PreprocessingTask.Reduction> tasks = IntStream.of(40, 60, 1, 101, 99, 5)
                .mapToObj(bytes -> new PreprocessingTask.Reduction(0, bytes))
                .toList();

        assertThat(PreprocessingJob.splitIntoJobs(tasks, 100))
                .map(job -> job.stream().map(PreprocessingTask::resultBytes).toList())
                .containsExactly(List.of(40L, 60L), List.of(1L, 99L), List.of(5L));
    }
}
