package org.plastigrid.spark.job;

import java.util.List;
import java.util.Map;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Grid;
import org.plastigrid.study.MemoryEstimate;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Plan;

/** Divides a JVM's heap among Spark, the data that threads share, and the threads that train. */
public final class HeapBudget {
    /** The report compares fewer top configurations if their test predictions for one seed would exceed this. */
    public static final long MAX_PREDICTION_BYTES = 256 << 20;

    private static final long SPARK_BYTES = 96 << 20;
    /** Spark does not start with less. */
    private static final long MIN_HEAP_BYTES = 450 << 20;

    private static final long HEAP_STEP_BYTES = 128 << 20;

    private final List<MemoryEstimate> estimates;
    private final int dataCopyCount;

    /** @param isBroadcast whether the JVM also holds the data as the serialized blocks of a broadcast */
    HeapBudget(List<Experiment> experiments, boolean isBroadcast) {
        estimates = experiments.stream().map(MemoryEstimate::new).toList();
        dataCopyCount = isBroadcast ? 2 : 1;
    }

    /** Throws {@link InputException} unless this JVM can train and report {@code plan}, one run at a time. */
    public static void checkHeap(Plan plan, Map<String, String> sparkSettings) {
        new HeapBudget(plan.experiments(), !SparkContextProvider.isInProcess(sparkSettings))
                .checkHeap(Runtime.getRuntime().maxMemory(), plan.study().getFileName());
    }

    void checkHeap(long heapBytes, String studyFile) {
        long minimumBytes = estimateMinimumBytes();
        if (heapBytes >= MIN_HEAP_BYTES && getAvailableBytes(heapBytes) >= minimumBytes) {
            return;
        }
        long requiredBytes = Math.ceilDiv(Math.max(heapBytes + 1, MIN_HEAP_BYTES), HEAP_STEP_BYTES) * HEAP_STEP_BYTES;
        // The serial and parallel collectors report up to a ninth less than -Xmx.
        while (getAvailableBytes(requiredBytes / 9 * 8) < minimumBytes
                || getAvailableBytes(requiredBytes) < minimumBytes) {
            requiredBytes += HEAP_STEP_BYTES;
        }
        throw new InputException(
                studyFile,
                "the study needs a Java heap of %s MB, and this one has %s MB; set --conf spark.driver.memory=%dm"
                        .formatted(
                                SizeLimits.formatCount(requiredBytes >> 20),
                                SizeLimits.formatCount(heapBytes >> 20),
                                requiredBytes >> 20));
    }

    MemoryEstimate getEstimate(int experimentIndex) {
        return estimates.get(experimentIndex);
    }

    /** Returns the heap that is left for training threads. An eighth is reserved for results in transit and for the collector. */
    long getAvailableBytes(long heapBytes) {
        long regionBytes = Math.clamp(2 * Long.highestOneBit(heapBytes / 2048 - 1), 1 << 20, 32 << 20);
        long sharedBytes = estimates.stream()
                .mapToLong(estimate -> estimate.estimateSharedBytes(regionBytes))
                .sum();
        return heapBytes / 8 * 7 - SPARK_BYTES - dataCopyCount * sharedBytes;
    }

    /** Returns each data set's equal part of this JVM's heap beyond the minimum that {@link #checkHeap} requires. */
    public static long getSpareBytesPerDataset(List<Experiment> experiments) {
        HeapBudget budget = new HeapBudget(experiments, true);
        long spareBytes = budget.getAvailableBytes(Runtime.getRuntime().maxMemory()) - budget.estimateMinimumBytes();
        return Math.max(0, spareBytes) / experiments.size();
    }

    /** Estimates the largest run, plus what the report retains for each data set. */
    private long estimateMinimumBytes() {
        long runBytes = estimates.stream()
                .mapToLong(estimate -> estimate.findMaximum(estimate::estimateRunBytes))
                .max()
                .orElse(0);
        return runBytes
                + estimates.stream().mapToLong(HeapBudget::estimateReportBytes).sum();
    }

    /** Estimates a replay of the best configuration, one of the best codebook if that may differ, and the predictions. */
    private static long estimateReportBytes(MemoryEstimate estimate) {
        Grid grid = estimate.getExperiment().grid();
        long replayCount = grid.getBlocks().stream()
                .flatMap(block -> block.getAxis(ModelFamilies.MODEL.getName()).getLevels().stream())
                .distinct()
                .limit(2)
                .count();
        long predictionBytes = estimate.estimatePredictionBytes();
        return replayCount * estimate.findMaximum(estimate::estimateReplayBytes)
                + Math.min(
                        Math.min(DatasetAnalysis.TOP_COUNT, grid.size()) * predictionBytes,
                        Math.max(MAX_PREDICTION_BYTES, predictionBytes));
    }
}
