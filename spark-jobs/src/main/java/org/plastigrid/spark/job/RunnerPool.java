package org.plastigrid.spark.job;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.TaskKilledException;
import org.plastigrid.kernel.KernelRuntime;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.MemoryEstimate;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.Runner;
import org.plastigrid.training.PreprocessingCache;
import org.plastigrid.training.PreprocessingResults;
import org.plastigrid.training.SplitPreprocessor;
import org.slf4j.LoggerFactory;

/**
 * The runners of one JVM. A task waits until its estimated memory fits the heap beside the other tasks', so large runs
 * use fewer cores. An idle runner retains its working memory, and therefore its reservation, for the next task.
 */
final class RunnerPool {
    private record Reservation(int experimentIndex, long cacheBytes, long totalBytes, Runner runner) {}

    private final Plan plan;
    private final List<PreprocessingCache> preprocessingCaches;
    private final HeapBudget heapBudget;
    private final MemoryBudget memoryBudget;
    private final long capacityBytes;
    private final Deque<Reservation> idleReservations = new ArrayDeque<>();
    private long reservedBytes;

    /**
     * @param preprocessing for each experiment of {@code plan}
     * @param isBroadcast as for {@link HeapBudget}
     */
    RunnerPool(Plan plan, List<PreprocessingResults> preprocessing, boolean isBroadcast, MemoryBudget memoryBudget) {
        this.plan = plan;
        this.memoryBudget = memoryBudget;
        preprocessingCaches = IntStream.range(0, preprocessing.size())
                .mapToObj(index -> new PreprocessingCache(getExperiment(index).protocol(), preprocessing.get(index)))
                .toList();
        heapBudget = new HeapBudget(plan.experiments(), isBroadcast);
        capacityBytes = heapBudget.getAvailableBytes(memoryBudget.heapBytes());
    }

    /** Also logs a warning if this JVM's processor is unfit for training. */
    static RunnerPool createForCurrentJvm(Plan plan, List<PreprocessingResults> preprocessing, boolean isBroadcast) {
        if (!KernelRuntime.hasFma()) {
            LoggerFactory.getLogger(RunnerPool.class)
                    .warn("this processor has no fused multiply-add, so training is hundreds of times slower;"
                            + " on a virtual machine, pass the host's processor features through");
        }
        return new RunnerPool(plan, preprocessing, isBroadcast, MemoryBudget.ofCurrentJvm());
    }

    Experiment getExperiment(int experimentIndex) {
        return plan.experiments().get(experimentIndex);
    }

    /** Fits the dimension reductions of {@code runs}, once there is memory for the largest of them. */
    PreprocessingResults fitReductions(int experimentIndex, List<Run> runs) {
        // The runner serves only as the reservation of heap.
        return withRunner(
                experimentIndex,
                runs,
                _ -> new SplitPreprocessor(preprocessingCaches.get(experimentIndex), memoryBudget, false)
                        .fitReductions(runs.stream().map(Run::toSplitKey).toList()));
    }

    /** Calls {@code action} once there is memory for the largest of {@code runs}. */
    <T> T withRunner(int experimentIndex, List<Run> runs, Function<Runner, T> action) {
        MemoryEstimate estimate = heapBudget.getEstimate(experimentIndex);
        long runBytes = runs.stream()
                .map(Run::configuration)
                .distinct()
                .mapToLong(estimate::estimateRunBytes)
                .max()
                .orElse(0);
        Reservation reservation = acquire(experimentIndex, runBytes);
        boolean succeeded = false;
        try {
            T result = action.apply(reservation.runner());
            succeeded = true;
            return result;
        } finally {
            release(reservation, succeeded);
        }
    }

    private synchronized Reservation acquire(int experimentIndex, long runBytes) {
        long cacheBytes = Math.clamp((capacityBytes - runBytes) / 2, 0, Runner.getDefaultCacheBytes(memoryBudget));
        long totalBytes = runBytes + cacheBytes + cacheBytes / Runner.MODEL_BUDGET_DIVISOR;
        while (true) {
            Reservation idle = idleReservations.poll();
            if (idle != null) {
                reservedBytes -= idle.totalBytes();
                // A runner that has grown for much larger runs would block other tasks.
                if (idle.experimentIndex() == experimentIndex
                        && idle.cacheBytes() == cacheBytes
                        && idle.totalBytes() <= 2 * totalBytes
                        && tryReserve(Math.max(totalBytes, idle.totalBytes()))) {
                    return new Reservation(
                            experimentIndex, cacheBytes, Math.max(totalBytes, idle.totalBytes()), idle.runner());
                }
            } else if (tryReserve(totalBytes)) {
                Runner runner = new Runner(preprocessingCaches.get(experimentIndex), memoryBudget, cacheBytes);
                return new Reservation(experimentIndex, cacheBytes, totalBytes, runner);
            } else {
                awaitRelease();
            }
        }
    }

    /** A task that exceeds the capacity runs alone. */
    private boolean tryReserve(long bytes) {
        boolean fits = reservedBytes == 0 || reservedBytes + bytes <= capacityBytes;
        reservedBytes += fits ? bytes : 0;
        return fits;
    }

    @SuppressWarnings("WaitNotInLoop")
    private void awaitRelease() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TaskKilledException();
        }
    }

    private synchronized void release(Reservation reservation, boolean isReusable) {
        if (isReusable) {
            idleReservations.push(reservation);
        } else {
            reservedBytes -= reservation.totalBytes();
        }
        notifyAll();
    }
}
