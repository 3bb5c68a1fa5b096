package org.plastigrid.evaluation;

/**
 * A regression's sums over the test rows of several folds.
 *
 * @param totalSquares of the targets' deviations from their mean
 */
record SumsOfSquares(double rowCount, double errorSquares, double totalSquares) implements MetricInput {
    double computeRmse() {
        return Math.sqrt(errorSquares / rowCount);
    }

    double computeR2() {
        return 1 - errorSquares / totalSquares;
    }
}
