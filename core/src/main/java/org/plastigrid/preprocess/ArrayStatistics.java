package org.plastigrid.preprocess;

/**
 * Statistics of a non-empty array. They run for every column of every run, and their summation order defines the
 * results.
 */
final class ArrayStatistics {
    private ArrayStatistics() {}

    /** Uses four independent accumulators, which hide the latency of the additions. */
    static double computeMean(double[] values) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < values.length - 3; i += 4) {
            sum0 += values[i];
            sum1 += values[i + 1];
            sum2 += values[i + 2];
            sum3 += values[i + 3];
        }
        for (; i < values.length; i++) {
            sum0 += values[i];
        }
        return (sum0 + sum1 + (sum2 + sum3)) / values.length;
    }

    /** With divisor n. */
    static double computeStandardDeviation(double[] values, double mean) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < values.length - 1; i += 2) {
            even += (values[i] - mean) * (values[i] - mean);
            odd += (values[i + 1] - mean) * (values[i + 1] - mean);
        }
        if (i < values.length) {
            even += (values[i] - mean) * (values[i] - mean);
        }
        return StrictMath.sqrt((even + odd) / values.length);
    }

    static double findMin(double[] values) {
        double min = values[0];
        for (double value : values) {
            if (value < min) {
                min = value;
            }
        }
        return min;
    }

    static double findMax(double[] values) {
        double max = values[0];
        for (double value : values) {
            if (value > max) {
                max = value;
            }
        }
        return max;
    }

    static boolean isConstant(double[] values) {
        for (double value : values) {
            if (value != values[0]) {
                return false;
            }
        }
        return true;
    }
}
