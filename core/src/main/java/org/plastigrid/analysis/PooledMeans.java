package org.plastigrid.analysis;

import java.util.Arrays;

/** The mean of several configurations and the mean of their counterparts, run by run. */
final class PooledMeans {
    private final double[] firstSums;
    private final double[] secondSums;
    private int firstCount;
    private int secondCount;

    PooledMeans(int runCount) {
        firstSums = new double[runCount];
        secondSums = new double[runCount];
    }

    void addFirst(double[] values) {
        firstCount++;
        Arrays.setAll(firstSums, run -> firstSums[run] + values[run]);
    }

    void addSecond(double[] values) {
        secondCount++;
        Arrays.setAll(secondSums, run -> secondSums[run] + values[run]);
    }

    int getFirstCount() {
        return firstCount;
    }

    double[] getFirstMeans() {
        return Arrays.stream(firstSums).map(sum -> sum / firstCount).toArray();
    }

    double[] getSecondMeans() {
        return Arrays.stream(secondSums).map(sum -> sum / secondCount).toArray();
    }
}
