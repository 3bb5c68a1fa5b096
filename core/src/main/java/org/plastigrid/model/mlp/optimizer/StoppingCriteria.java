package org.plastigrid.model.mlp.optimizer;

import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;

/** One run's {@link StoppingOptions}, with the history of validation errors that they depend on. */
final class StoppingCriteria {
    private final StoppingOptions options;
    private final double goal;

    private double bestError = Double.POSITIVE_INFINITY;
    private double previousError = Double.NaN;
    private int failureCount;

    StoppingCriteria(StoppingOptions options, Examples examples, @Nullable Examples validation) {
        this.options = options;
        goal = options.goal() == 0 || !options.rescalesGoal()
                ? options.goal()
                : rescaleGoal(options.goal(), examples, validation);
    }

    private static double rescaleGoal(double goal, Examples examples, @Nullable Examples validation) {
        DoubleSummaryStatistics targets = new DoubleSummaryStatistics();
        addTargets(examples, targets);
        addTargets(validation, targets);
        double range = targets.getMax() - targets.getMin();
        return range == 0 ? goal : goal * range * range;
    }

    private static void addTargets(@Nullable Examples examples, DoubleSummaryStatistics statistics) {
        for (int row = 0; examples != null && row < examples.getRowCount(); row++) {
            statistics.accept(examples.targets()[row]);
        }
    }

    int getMaxEpochCount() {
        return options.maxEpochCount();
    }

    /** The training MSE at which to stop, on the scale of the run's targets. */
    double getGoal() {
        return goal;
    }

    /** Records the validation error after an epoch, and returns whether it is the lowest so far. */
    boolean recordValidationError(double error) {
        boolean isImproved = error < bestError;
        if (isImproved) {
            bestError = error;
            failureCount = 0;
        } else if (!options.skipsRejectedSteps() || (error != previousError && error != bestError)) {
            failureCount++;
        }
        previousError = error;
        return isImproved;
    }

    boolean hasReachedMaxFailures() {
        return failureCount >= options.maxFailureCount();
    }
}
