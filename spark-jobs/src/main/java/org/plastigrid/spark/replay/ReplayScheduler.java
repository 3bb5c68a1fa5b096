package org.plastigrid.spark.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.spark.job.HeapBudget;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;
import org.plastigrid.training.PreprocessingCache;
import org.plastigrid.training.PreprocessingResults;

/** Produces all replay data of a study, for its page and for its exports. */
public final class ReplayScheduler {
    private final List<Experiment> experiments;
    private final AnalysisResult analysis;
    private final List<PreprocessingCache> caches;
    private final boolean isReplayable;
    private final ReplayBudget budget;
    private final MemoryBudget memoryBudget = MemoryBudget.ofCurrentJvm();

    /**
     * @param preprocessing for each experiment, the results that need not be computed again; they affect only the speed
     * @param arithmeticVersion that of the stored runs. Unless it is this release's, nothing is replayed.
     * @param replaySeconds the budget for all data sets, in core-seconds; empty for the default
     */
    public ReplayScheduler(
            Plan plan,
            AnalysisResult analysis,
            List<PreprocessingResults> preprocessing,
            int arithmeticVersion,
            OptionalDouble replaySeconds) {
        experiments = plan.experiments();
        this.analysis = analysis;
        caches = IntStream.range(0, experiments.size())
                .mapToObj(index -> new PreprocessingCache(experiments.get(index).protocol(), preprocessing.get(index)))
                .toList();
        isReplayable = arithmeticVersion == RunResult.ARITHMETIC_VERSION;
        budget = ReplayBudget.of(plan, replaySeconds);
    }

    /**
     * Returns the page's replay data for each experiment.
     *
     * @param requests gives a data set's requests, the most important first
     */
    public List<ReplayResults> replay(Function<RankedSummaries, List<ReplayRequest>> requests) {
        long spareHeapBytes = HeapBudget.getSpareBytesPerDataset(experiments);
        ExecutorService threadPool =
                Executors.newFixedThreadPool(Math.min(ReplayExecutor.MAX_THREAD_COUNT, memoryBudget.threadCount()));
        try {
            List<ReplayResults> results = new ArrayList<>();
            for (int index = 0; index < experiments.size(); index++) {
                ReplayPlan plan = isReplayable
                        ? createPlanner(index)
                                .createPlan(requests.apply(analysis.summaries().get(index)))
                        : ReplayPlan.createEmpty(new Omission.ArithmeticVersionMismatch());
                results.add(new ReplayExecutor(experiments.get(index), caches.get(index), memoryBudget, spareHeapBytes)
                        .execute(plan, threadPool));
            }
            return results;
        } finally {
            // After a failure, close() would first train all queued runs.
            threadPool.shutdownNow();
        }
    }

    /**
     * Replays the best configuration of one experiment for an export, and passes each run's test predictions to
     * {@code action} without retaining them.
     *
     * @return how many runs were replayed: those of the complete seeds that fit the budget
     */
    public int forEachBestPrediction(int experimentIndex, BiConsumer<Run, Predictions> action) {
        List<Run> runs = isReplayable ? createPlanner(experimentIndex).selectExportRuns() : List.of();
        new Runner(caches.get(experimentIndex), memoryBudget).forEachPrediction(runs, action);
        return runs.size();
    }

    private ReplayPlanner createPlanner(int experimentIndex) {
        return new ReplayPlanner(
                analysis.summaries().get(experimentIndex), analysis.analyses().get(experimentIndex), budget);
    }
}
