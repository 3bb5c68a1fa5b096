package org.plastigrid.spark.replay;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.MemoryEstimate;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.Runner;
import org.plastigrid.training.PreprocessingCache;

/**
 * Trains the runs of a {@link ReplayPlan}. A small heap makes it sequential, and then drops the second and third
 * learning curve; no other result depends on the heap.
 */
final class ReplayExecutor {
    static final int MAX_THREAD_COUNT = 4;

    private final MemoryEstimate memory;
    private final PreprocessingCache cache;
    private final MemoryBudget memoryBudget;
    private final long spareHeapBytes;

    /** @param spareHeapBytes what this data set may use beyond one learning curve and one run in training */
    ReplayExecutor(Experiment experiment, PreprocessingCache cache, MemoryBudget memoryBudget, long spareHeapBytes) {
        memory = new MemoryEstimate(experiment);
        this.cache = cache;
        this.memoryBudget = memoryBudget;
        this.spareHeapBytes = spareHeapBytes;
    }

    /** @param threadPool has at most {@link #MAX_THREAD_COUNT} threads */
    ReplayResults execute(ReplayPlan plan, Executor threadPool) {
        long replayBytes = memory.findMaximum(memory::estimateReplayBytes);
        int curveCount = (int) Math.min(plan.curveRuns().size(), 1 + spareHeapBytes / replayBytes);
        long freeBytes = spareHeapBytes - Math.max(0, curveCount - 1) * replayBytes;
        // Half of the free heap is for the other threads' runs, and half for the runners' caches.
        boolean isParallel = freeBytes / 2 >= MAX_THREAD_COUNT * memory.findMaximum(memory::estimateRunBytes);
        Executor executor = isParallel ? threadPool : Runnable::run;
        long cacheBytes = Math.min(Runner.getDefaultCacheBytes(memoryBudget), freeBytes / 2 / MAX_THREAD_COUNT);

        List<CompletableFuture<Replay>> pendingCurves = plan.curveRuns().stream()
                .limit(curveCount)
                .map(run -> CompletableFuture.supplyAsync(() -> Replay.withCurve(cache, run), executor))
                .toList();
        List<CompletableFuture<Optional<Predictions>>> pendingPredictions = plan.predictionRuns().stream()
                .map(runs -> CompletableFuture.supplyAsync(() -> predictTestRows(runs, cacheBytes), executor))
                .toList();
        List<Replay> curves =
                pendingCurves.stream().map(CompletableFuture::join).toList();
        List<Predictions> predictions = pendingPredictions.stream()
                .map(CompletableFuture::join)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();

        Map<ReplayRequest.Model, Replay> models = new HashMap<>();
        plan.modelRuns()
                .forEach((request, run) -> models.put(
                        request, request.rank() < curveCount ? curves.get(request.rank()) : Replay.of(cache, run)));
        Map<ReplayRequest.Preprocessing, List<FittedPreprocessing>> preprocessing = new HashMap<>();
        plan.preprocessingRuns()
                .forEach((request, runs) -> preprocessing.put(request, Replay.fitPreprocessing(cache, runs)));
        List<Omission> omissions = new ArrayList<>(plan.omissions());
        if (curveCount < plan.curveRuns().size()) {
            omissions.add(new Omission.HeapExceeded(curveCount));
        }
        int pooledRunCount =
                predictions.isEmpty() ? 0 : plan.predictionRuns().getFirst().size();
        return new ReplayResults(
                curves,
                predictions,
                pooledRunCount,
                Map.copyOf(models),
                Map.copyOf(preprocessing),
                List.copyOf(omissions));
    }

    /** Returns the concatenated predictions, or nothing if a run diverged. */
    private Optional<Predictions> predictTestRows(List<Run> runs, long cacheBytes) {
        List<Predictions> predictions = new Runner(cache, memoryBudget, cacheBytes)
                .predict(runs).stream().flatMap(Optional::stream).toList();
        return predictions.size() < runs.size() ? Optional.empty() : Optional.of(concatenatePredictions(predictions));
    }

    private static Predictions concatenatePredictions(List<Predictions> predictions) {
        int[] rowNumbers = predictions.stream()
                .flatMapToInt(run -> Arrays.stream(run.rowNumbers()))
                .toArray();
        Matrix outputs =
                new Matrix(rowNumbers.length, predictions.getFirst().outputs().columns());
        FloatBuffer buffer = FloatBuffer.wrap(outputs.values());
        predictions.forEach(run -> buffer.put(run.outputs().values()));
        return new Predictions(
                rowNumbers,
                predictions.stream()
                        .flatMapToDouble(run -> Arrays.stream(run.actual()))
                        .toArray(),
                predictions.stream()
                        .flatMapToDouble(run -> Arrays.stream(run.predicted()))
                        .toArray(),
                outputs);
    }
}
