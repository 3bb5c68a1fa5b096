package org.plastigrid.spark.job;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.plastigrid.spark.store.DataId;
import org.plastigrid.spark.store.RunSet;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.PreprocessingPlan;

/** The planned runs that are not stored. Data sets with equal content share their runs, so only the first counts. */
public record PendingRuns(List<PendingExperiment> experiments) {
    /** An experiment with at least one run to train. */
    public record PendingExperiment(int experimentIndex, Experiment experiment, RunSet storedRuns) {
        long getRunCount() {
            return experiment.getRunCount() - storedRuns.getSize();
        }

        PreprocessingPlan planPreprocessing() {
            return PreprocessingPlan.of(experiment, storedRuns::findNextAbsent);
        }

        private double estimateTrainingSeconds(int laneCount) {
            return new CostEstimator(experiment, laneCount)
                    .estimateTrainingSeconds(getRunCount(), storedRuns::findNextAbsent, storedRuns::findNextPresent);
        }

        private double estimatePreprocessingSeconds(int laneCount) {
            return new CostEstimator(experiment, laneCount).estimatePreprocessingSeconds(planPreprocessing());
        }
    }

    /**
     * Subtracts the stored runs from those of {@code plan}.
     *
     * @param storedRuns maps the index of an experiment in {@code plan} to its stored runs
     */
    public static PendingRuns of(Plan plan, IntFunction<RunSet> storedRuns) {
        List<PendingExperiment> experiments = new ArrayList<>();
        Set<String> dataIds = new HashSet<>();
        for (int index = 0; index < plan.experiments().size(); index++) {
            PendingExperiment pending =
                    new PendingExperiment(index, plan.experiments().get(index), storedRuns.apply(index));
            if (dataIds.add(DataId.of(pending.experiment())) && pending.getRunCount() > 0) {
                experiments.add(pending);
            }
        }
        return new PendingRuns(List.copyOf(experiments));
    }

    public long getRunCount() {
        return experiments.stream().mapToLong(PendingExperiment::getRunCount).sum();
    }

    /** Estimates preprocessing and training in core-seconds, with {@code laneCount} floats per vector. */
    public double estimateSeconds(int laneCount) {
        return estimateTrainingSeconds(laneCount)
                + experiments.stream()
                        .mapToDouble(pending -> pending.estimatePreprocessingSeconds(laneCount))
                        .sum();
    }

    /** Estimates what is left after the {@link PreprocessingJob}. */
    double estimateTrainingSeconds(int laneCount) {
        return experiments.stream()
                .mapToDouble(pending -> pending.estimateTrainingSeconds(laneCount))
                .sum();
    }
}
