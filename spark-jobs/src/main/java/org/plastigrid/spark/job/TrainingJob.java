package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.FutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.study.Plan;
import org.plastigrid.training.PreprocessingResults;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Trains pending runs. Each wave of chunks is a Spark job, submitted while the previous one still runs, so that no core
 * is idle and the driver holds at most two waves, each within its {@link ResultLimits}. Results go to the writer as each
 * task finishes.
 */
public final class TrainingJob {
    private static final int MIN_WAVE_CHUNK_COUNT = 512;

    private record TaskResult(int runCount, Chunk chunk) {}

    private final SparkContextProvider contextProvider;
    private final BufferedRunWriter writer;
    private final BlockingQueue<TaskResult> taskResults = new LinkedBlockingQueue<>();
    private final List<FutureAction<BoxedUnit>> waves = new ArrayList<>();

    public TrainingJob(SparkContextProvider contextProvider, BufferedRunWriter writer) {
        this.contextProvider = contextProvider;
        this.writer = writer;
    }

    /**
     * Stores the completed runs even if training fails.
     *
     * @param preprocessing for each experiment of {@code plan}, from the {@link PreprocessingJob}
     */
    public void run(
            Plan plan, List<PreprocessingResults> preprocessing, PendingRuns pendingRuns, Consumer<Progress> progress)
            throws IOException, InterruptedException {
        try {
            RunnerPoolProvider pools = RunnerPoolProvider.create(contextProvider.getContext(), plan, preprocessing);
            trainWaves(pools, pendingRuns, progress);
            // Frees the idle runners before the report needs the heap.
            pools.release();
        } finally {
            waves.forEach(FutureAction::cancel);
            writer.flush();
        }
    }

    private void trainWaves(RunnerPoolProvider pools, PendingRuns pendingRuns, Consumer<Progress> progress)
            throws IOException, InterruptedException {
        Chunker chunker = new Chunker(pendingRuns, contextProvider.queryLaneCount());
        long totalRunCount = pendingRuns.getRunCount();
        long completedRunCount = 0;
        double completedSeconds = 0;
        int activeChunkCount = 0;
        long activeResultBytes = 0;
        int coreCount = contextProvider.getCoreCount();
        ResultLimits limits = contextProvider.getResultLimits();
        while (completedRunCount < totalRunCount) {
            if (chunker.hasNext()
                    && activeChunkCount <= Math.max(MIN_WAVE_CHUNK_COUNT / 4, 2 * coreCount)
                    && activeResultBytes <= limits.jobBytes() / 2) {
                coreCount = contextProvider.getCoreCount();
                limits = contextProvider.getResultLimits();
                List<Chunk> wave =
                        chunker.createNextWave(Math.max(MIN_WAVE_CHUNK_COUNT, 2 * coreCount), coreCount, limits);
                submitWave(wave, pools);
                activeChunkCount += wave.size();
                activeResultBytes += wave.stream().mapToLong(Chunk::resultBytes).sum();
            }
            for (TaskResult task = taskResults.poll(200, TimeUnit.MILLISECONDS);
                    task != null;
                    task = taskResults.poll()) {
                activeChunkCount--;
                completedRunCount += task.runCount();
                completedSeconds += task.chunk().estimatedSeconds();
                activeResultBytes -= task.chunk().resultBytes();
            }
            progress.accept(new Progress(
                    completedRunCount,
                    totalRunCount,
                    completedRunCount == totalRunCount
                            ? 1
                            : Math.min(0.99, completedSeconds / chunker.getTotalSeconds())));
            waves.removeIf(TrainingJob::hasSucceeded);
            writer.flushIfDue();
        }
        waves.clear();
    }

    private void submitWave(List<Chunk> wave, RunnerPoolProvider pools) {
        JavaSparkContext spark = contextProvider.getContext();
        List<Object> partitions =
                IntStream.range(0, wave.size()).<Object>mapToObj(index -> index).toList();
        spark.setJobDescription("training");
        waves.add(spark.sc()
                .submitJob(
                        spark.parallelize(wave, wave.size()).rdd(),
                        new TrainingTask(pools),
                        CollectionConverters.asScala(partitions).toSeq(),
                        // Spark calls this once for a partition, however many attempts finish.
                        (Object partition, RunBatch batch) -> {
                            writer.add(batch);
                            taskResults.add(new TaskResult(batch.getRunCount(), wave.get((Integer) partition)));
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT));
    }

    private static boolean hasSucceeded(FutureAction<BoxedUnit> wave) {
        if (wave.isCompleted() && wave.value().get().isFailure()) {
            Throwable cause = wave.value().get().failed().get();
            throw new IllegalStateException("training failed: " + cause.getMessage(), cause);
        }
        return wave.isCompleted() && wave.value().get().isSuccess();
    }
}
