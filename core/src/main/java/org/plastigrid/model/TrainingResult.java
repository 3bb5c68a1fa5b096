package org.plastigrid.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.evaluation.Metric;

/**
 * The outcome of training one run.
 *
 * @param model null if the run diverged
 * @param seconds the run's part of the training time of the runs that it was batched with
 * @param metrics the metrics that only the trainer can compute, such as the mean multiplier
 */
public record TrainingResult(
        @Nullable Model model, StopReason stopReason, int epochCount, double seconds, Map<Metric, Double> metrics) {
    public static TrainingResult ofDiverged(int epochCount, double seconds) {
        return new TrainingResult(null, StopReason.DIVERGED, epochCount, seconds, Map.of());
    }
}
