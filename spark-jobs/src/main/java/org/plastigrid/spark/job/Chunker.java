package org.plastigrid.spark.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.plastigrid.study.CostEstimator;

/**
 * Divides pending runs into chunks, one wave at a time. Chunks shrink with the remaining work (guided self-scheduling,
 * Polychronopoulos and Kuck 1987), so that all cores finish together, and they end where vector lanes are full.
 */
final class Chunker {
    static final int MAX_RUN_COUNT = 1_024;
    static final double MAX_SECONDS = 10;
    private static final double MIN_SECONDS = 0.1;
    private static final int CHUNKS_PER_CORE = 24;

    private final Deque<ExperimentCursor> cursors = new ArrayDeque<>();
    private final int laneCount;
    private final double totalSeconds;
    private double remainingSeconds;

    /** @param laneCount floats per vector on the executors */
    Chunker(PendingRuns pendingRuns, int laneCount) {
        this.laneCount = laneCount;
        pendingRuns.experiments().forEach(pending -> cursors.add(new ExperimentCursor(pending, laneCount)));
        totalSeconds = pendingRuns.estimateTrainingSeconds(laneCount);
        remainingSeconds = totalSeconds;
    }

    /** Returns the estimated core-seconds of all chunks. */
    double getTotalSeconds() {
        return totalSeconds;
    }

    boolean hasNext() {
        return !cursors.isEmpty();
    }

    /** Returns the next chunks, longest first. Their results fit {@code limits}, unless a single run's result does not. */
    List<Chunk> createNextWave(int maxChunkCount, int coreCount, ResultLimits limits) {
        List<Chunk> wave = new ArrayList<>();
        long freeBytes = limits.jobBytes();
        while (hasNext() && wave.size() < maxChunkCount) {
            long runBytes =
                    ResultLimits.estimateRunBytes(cursors.getFirst().pending.experiment());
            int maxRunCount = Math.clamp(limits.taskBytes() / runBytes, 1, MAX_RUN_COUNT);
            if (!wave.isEmpty() && maxRunCount * runBytes > freeBytes) {
                break;
            }
            wave.add(createChunk(remainingSeconds / coreCount, maxRunCount, runBytes));
            freeBytes -= wave.getLast().resultBytes();
        }
        wave.sort(Comparator.comparingDouble(Chunk::estimatedSeconds).reversed());
        return wave;
    }

    /** Aims at a fraction of {@code secondsPerCore}, and allows all of it for runs that train faster together. */
    private Chunk createChunk(double secondsPerCore, int maxRunCount, long runBytes) {
        double targetSeconds = Math.clamp(secondsPerCore / CHUNKS_PER_CORE, MIN_SECONDS, MAX_SECONDS);
        double limitSeconds = Math.clamp(secondsPerCore, MIN_SECONDS, MAX_SECONDS);
        ExperimentCursor cursor = cursors.getFirst();
        List<Long> ranges = new ArrayList<>();
        double seconds = 0;
        double previousRunSeconds = Double.NaN;
        int equalCostRunCount = 0;
        int granularity = 1;
        int runCount = 0;
        for (; cursor.hasRun() && runCount < maxRunCount; runCount++, cursor.advance()) {
            double runSeconds = cursor.estimateRunSeconds();
            // A change of cost indicates a change of network shape, where a new vector starts in any case.
            if (runSeconds != previousRunSeconds) {
                equalCostRunCount = 0;
                granularity = computeGranularity(cursor, limitSeconds);
            }
            boolean isFull = seconds + granularity * runSeconds > targetSeconds || runCount + granularity > maxRunCount;
            if (runCount > 0 && equalCostRunCount % granularity == 0 && isFull) {
                break;
            }
            if (ranges.isEmpty() || ranges.getLast() != cursor.runIndex) {
                ranges.addAll(List.of(cursor.runIndex, cursor.runIndex));
            }
            ranges.set(ranges.size() - 1, cursor.runIndex + 1);
            seconds += runSeconds;
            previousRunSeconds = runSeconds;
            equalCostRunCount++;
        }
        if (!cursor.hasRun()) {
            cursors.removeFirst();
        }
        remainingSeconds -= seconds;
        long[] bounds = ranges.stream().mapToLong(Long::longValue).toArray();
        return new Chunk(cursor.pending.experimentIndex(), bounds, seconds, runCount * runBytes);
    }

    /**
     * Returns the number of equal-cost runs that stay in one chunk. Two vectors of runs train faster per run than one,
     * so they are split only when they exceed {@code limitSeconds}. One vector is split only if single runs cost at
     * most twice as much.
     */
    private int computeGranularity(ExperimentCursor cursor, double limitSeconds) {
        double vectorSeconds = laneCount * cursor.estimateRunSeconds();
        if (2 * vectorSeconds <= limitSeconds) {
            return 2 * laneCount;
        }
        return vectorSeconds <= limitSeconds || cursor.estimateRunSeconds(1) > 2 * cursor.estimateRunSeconds(laneCount)
                ? laneCount
                : 1;
    }

    /** Iterates over an experiment's pending runs, and estimates each configuration once. */
    private static final class ExperimentCursor {
        private final PendingRuns.PendingExperiment pending;
        private final CostEstimator estimator;
        private long runIndex;
        private long estimatedConfigurationIndex = -1;
        private double runSeconds;

        ExperimentCursor(PendingRuns.PendingExperiment pending, int laneCount) {
            this.pending = pending;
            estimator = new CostEstimator(pending.experiment(), laneCount);
            runIndex = pending.storedRuns().findNextAbsent(0);
        }

        boolean hasRun() {
            return runIndex < pending.experiment().getRunCount();
        }

        void advance() {
            runIndex = pending.storedRuns().findNextAbsent(runIndex + 1);
        }

        double estimateRunSeconds() {
            long configurationIndex = pending.experiment().getConfigurationIndex(runIndex);
            if (configurationIndex != estimatedConfigurationIndex) {
                estimatedConfigurationIndex = configurationIndex;
                runSeconds =
                        estimator.estimateRunSeconds(pending.experiment().grid().get(configurationIndex));
            }
            return runSeconds;
        }

        double estimateRunSeconds(int batchableRunCount) {
            return estimator.estimateRunSeconds(
                    pending.experiment().getRun(runIndex).configuration(), batchableRunCount);
        }
    }
}
