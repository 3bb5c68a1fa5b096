package org.plastigrid.spark.replay;

import java.util.OptionalDouble;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Plan;

/**
 * One data set's part of the replay budget. Costs are estimated and never measured, so the choice of replays does not
 * depend on the machine.
 *
 * @param seconds in core-seconds
 * @param isDefault whether the budget grows by the cost of the {@link ReplayRequest}s. One that the user sets does not.
 */
record ReplayBudget(double seconds, boolean isDefault) {
    /** Replays are priced for a fixed vector width, whatever the processor's is. */
    static final int LANE_COUNT = 16;

    private static final double DEFAULT_FRACTION_OF_STUDY = 0.02;
    private static final double MIN_DEFAULT_SECONDS = 3;
    private static final double MAX_DEFAULT_SECONDS = 30;

    /** Divides {@code totalSeconds}, or the default if it is empty, equally among the data sets of {@code plan}. */
    static ReplayBudget of(Plan plan, OptionalDouble totalSeconds) {
        return new ReplayBudget(
                totalSeconds.orElseGet(() -> computeDefaultSeconds(plan))
                        / plan.experiments().size(),
                totalSeconds.isEmpty());
    }

    private static double computeDefaultSeconds(Plan plan) {
        double studySeconds = plan.experiments().stream()
                .mapToDouble(experiment -> new CostEstimator(experiment, LANE_COUNT).estimateTrainingSeconds())
                .sum();
        return Math.clamp(DEFAULT_FRACTION_OF_STUDY * studySeconds, MIN_DEFAULT_SECONDS, MAX_DEFAULT_SECONDS);
    }

    /** The limit for all replays of the page, where the requests cost {@code requestSeconds}. */
    double getTotalSeconds(double requestSeconds) {
        return isDefault ? seconds + requestSeconds : seconds;
    }

    /** The part of the total for curves and predictions. The requests can displace at most half of a user's budget. */
    double getTopConfigurationSeconds(double requestSeconds) {
        return isDefault ? seconds : seconds - Math.min(requestSeconds, seconds / 2);
    }
}
