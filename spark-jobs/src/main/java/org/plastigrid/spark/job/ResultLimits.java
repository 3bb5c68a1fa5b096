package org.plastigrid.spark.job;

import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.study.Experiment;

/**
 * Upper bounds on the results that tasks send to the driver. A run's confusion matrix grows with the square of the
 * class count, so a count of runs does not bound them.
 *
 * @param jobBytes for all tasks of one Spark job, which is what {@code spark.driver.maxResultSize} counts
 * @param taskBytes for one task
 */
record ResultLimits(long jobBytes, long taskBytes) {
    /** Enough for a full chunk of runs with few classes. */
    private static final long MIN_TASK_BYTES = 512 << 10;

    private static final long MAX_TASK_BYTES = 8 << 20;
    /** A job's results may become one file of {@code runs/}, so a large heap alone does not raise the limit. */
    private static final long DEFAULT_JOB_BYTES = 64 << 20;

    /** @param maxResultBytes {@code spark.driver.maxResultSize}, where 0 means unlimited */
    static ResultLimits of(long maxResultBytes, long driverHeapBytes, int coreCount) {
        long jobBytes = Math.min(driverHeapBytes / 16, Math.max(DEFAULT_JOB_BYTES, 2L * coreCount * MIN_TASK_BYTES));
        // The other half is for the tasks' metrics, which Spark counts too.
        jobBytes = maxResultBytes > 0 ? Math.min(jobBytes, maxResultBytes / 2) : jobBytes;
        long taskBytes = Math.clamp(jobBytes / (2L * coreCount), MIN_TASK_BYTES, MAX_TASK_BYTES);
        return new ResultLimits(jobBytes, Math.min(jobBytes, taskBytes));
    }

    /** Returns an upper bound on one run's bytes in a {@code RunBatch}. */
    static long estimateRunBytes(Experiment experiment) {
        long classCount = experiment.protocol().getShape().classCount();
        long cellCount = classCount * classCount;
        // A cell is a digit and a comma, and each further digit takes at least ten rows.
        long extraDigits =
                Math.min(8 * cellCount, experiment.getDataset().getInputs().rows() / 10);
        return 80 + (long) Double.BYTES * MetricColumn.SCORES.size() + 2 * cellCount + 2 * classCount + extraDigits;
    }
}
