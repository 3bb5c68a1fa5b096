package org.plastigrid.study;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.StopReason;

/**
 * A row of {@code runs/}.
 *
 * @param metrics finite values only; a metric that does not apply or is undefined is absent, as all are on divergence
 * @param externalMetrics the same on the external test set, if there is one
 * @param confusionJson the confusion matrix, with a row for each true class
 */
public record RunResult(
        Run run,
        StopReason stopReason,
        int epochsRun,
        double trainSeconds,
        Map<Metric, Double> metrics,
        Map<Metric, Double> externalMetrics,
        @Nullable String confusionJson) {

    /** Raised by any release that changes the bits of a result. */
    public static final int ARITHMETIC_VERSION = 1;

    public boolean isDiverged() {
        return stopReason == StopReason.DIVERGED;
    }
}
