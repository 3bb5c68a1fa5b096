package org.plastigrid.analysis;

import org.plastigrid.evaluation.Metric;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;

/** One data set's configurations in order of rank, with a few statistics for each. They are identified by their grid indexes. */
public final class Ranking {
    private final Experiment experiment;
    private final int[] order;
    private final double[] means;
    private final double[] variances;
    private final int[] runCounts;
    private final int[] divergedCounts;
    private int size;
    private int validCount;
    private long storedRunCount;
    private long divergedRunCount;

    public Ranking(Experiment experiment) {
        this.experiment = experiment;
        order = new int[Math.toIntExact(experiment.grid().size())];
        means = new double[order.length];
        variances = new double[order.length];
        runCounts = new int[order.length];
        divergedCounts = new int[order.length];
    }

    /** Must be called in {@link RankKey} order. Skips a configuration with no run. */
    public void add(long configuration, ConfigurationSummary summary, Spread score) {
        if (summary.runCount() > 0) {
            int index = (int) configuration;
            order[size++] = index;
            means[index] = score.mean();
            variances[index] = score.variance();
            runCounts[index] = (int) summary.runCount();
            divergedCounts[index] = (int) summary.divergedCount();
            validCount += isValid(index) ? 1 : 0;
            storedRunCount += summary.runCount();
            divergedRunCount += summary.divergedCount();
        }
    }

    public Experiment getExperiment() {
        return experiment;
    }

    public Metric getMetric() {
        return experiment.protocol().metric();
    }

    /** As {@link Metric#orient}, for the ranking metric. */
    public double orient(double score) {
        return getMetric().orient(score);
    }

    /** How many configurations have a run. */
    public int size() {
        return size;
    }

    /** How many configurations {@link #isValid are valid}. They come first. */
    public int getValidCount() {
        return validCount;
    }

    /** The grid index of the configuration at the zero-based {@code rank}. */
    public int getConfigurationIndex(int rank) {
        return order[rank];
    }

    /** Whether it has a score and no diverged run, and so can be tested. */
    public boolean isValid(long configuration) {
        return getRunCount(configuration) > 0
                && getDivergedCount(configuration) == 0
                && !Double.isNaN(getMean(configuration));
    }

    public boolean isFinished(long configuration) {
        return getRunCount(configuration) == experiment.runsPerConfiguration();
    }

    public double getMean(long configuration) {
        return means[(int) configuration];
    }

    public double getVariance(long configuration) {
        return variances[(int) configuration];
    }

    public int getRunCount(long configuration) {
        return runCounts[(int) configuration];
    }

    public int getDivergedCount(long configuration) {
        return divergedCounts[(int) configuration];
    }

    public long getStoredRunCount() {
        return storedRunCount;
    }

    public long getDivergedRunCount() {
        return divergedRunCount;
    }
}
