package org.plastigrid.evaluation;

/** A regression's predictions on some rows, in the target's units. {@code mse} is stored because several metrics use it. */
record Residuals(double[] predicted, double[] actual, double mse) implements MetricInput {
    static Residuals of(double[] predicted, double[] actual) {
        double sum = 0;
        for (int row = 0; row < actual.length; row++) {
            sum += (predicted[row] - actual[row]) * (predicted[row] - actual[row]);
        }
        return new Residuals(predicted, actual, sum / actual.length);
    }

    double computeRmse() {
        return StrictMath.sqrt(mse);
    }

    double computeMae() {
        double sum = 0;
        for (int row = 0; row < actual.length; row++) {
            sum += Math.abs(predicted[row] - actual[row]);
        }
        return sum / actual.length;
    }

    double computeR2() {
        // Targets are shifted by the first one, so that constant targets have a variance of exactly 0.
        double sum = 0;
        for (double value : actual) {
            sum += value - actual[0];
        }
        double deviationSquares = 0;
        for (double value : actual) {
            double deviation = value - actual[0] - sum / actual.length;
            deviationSquares += deviation * deviation;
        }
        return 1 - mse / (deviationSquares / actual.length);
    }
}
