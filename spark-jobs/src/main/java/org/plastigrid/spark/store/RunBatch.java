package org.plastigrid.spark.store;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.study.RunResult;

/**
 * Finished runs of one experiment, column by column, as tasks return them and the driver buffers them.
 *
 * @param runIndexes in ascending order
 * @param stopReasons ordinals, which are never stored
 * @param scores for each of {@link MetricColumn#SCORES} a value per run, or none at all if no run has one
 */
public record RunBatch(
        int experimentIndex,
        long[] runIndexes,
        int[] stopReasons,
        int[] epochCounts,
        double[] trainSeconds,
        double[][] scores,
        @Nullable String[] confusions) {

    public static RunBatch of(int experimentIndex, long[] runIndexes, List<RunResult> results) {
        return new RunBatch(
                experimentIndex,
                runIndexes,
                results.stream().mapToInt(run -> run.stopReason().ordinal()).toArray(),
                results.stream().mapToInt(RunResult::epochsRun).toArray(),
                results.stream().mapToDouble(RunResult::trainSeconds).toArray(),
                MetricColumn.SCORES.stream()
                        .map(score ->
                                results.stream().mapToDouble(score.value()).toArray())
                        .map(values -> Arrays.stream(values).allMatch(Double::isNaN) ? new double[0] : values)
                        .toArray(double[][]::new),
                results.stream().map(RunResult::confusionJson).toArray(String[]::new));
    }

    public int getRunCount() {
        return runIndexes.length;
    }

    /** An approximation, for limits on buffered results. */
    public long estimateHeapBytes() {
        long bytes = 1_000 + 24L * getRunCount();
        for (double[] values : scores) {
            bytes += 8L * values.length;
        }
        for (String confusion : confusions) {
            bytes += confusion == null ? 4 : 48 + confusion.length();
        }
        return bytes;
    }
}
