package org.plastigrid.spark.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.spark.job.HeapBudget;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.MemoryEstimate;
import org.plastigrid.study.Run;

/**
 * Chooses which runs of one data set to replay, and trains nothing. It spends the budget on learning curves, then on
 * test predictions, and then on the requests in their order.
 */
final class ReplayPlanner {
    private static final int MAX_CURVE_COUNT = 3;
    private static final int MAX_POOLED_RUN_COUNT = 32;
    private static final long MAX_POOLED_VALUE_COUNT = 4_000_000;
    /** The limit for one request, unless its first split alone costs more. */
    private static final double MAX_PREPROCESSING_SECONDS = 10;
    /** A learning curve scores the model on all rows after each epoch. */
    private static final double CURVE_COST_FACTOR = 2;
    /** No replay is free, not even one of 0 epochs, so a budget of 0 allows none. */
    private static final double MIN_REPLAY_SECONDS = 1e-9;

    /** The replays of the top-ranked configurations, and their estimated cost. */
    private record TopRuns(List<Run> curves, List<List<Run>> predictions, List<Omission> omissions, double seconds) {}

    private final RankedSummaries summaries;
    private final DatasetAnalysis analysis;
    private final ReplayBudget budget;
    private final Ranking ranking;
    private final Experiment experiment;
    private final Protocol protocol;
    private final CostEstimator costs;

    ReplayPlanner(RankedSummaries summaries, DatasetAnalysis analysis, ReplayBudget budget) {
        this.summaries = summaries;
        this.analysis = analysis;
        this.budget = budget;
        ranking = summaries.ranking();
        experiment = ranking.getExperiment();
        protocol = experiment.protocol();
        costs = new CostEstimator(experiment, ReplayBudget.LANE_COUNT);
    }

    ReplayPlan createPlan(List<ReplayRequest> requests) {
        List<Integer> seedIndexes = findCompleteSeeds()
                .limit(Math.max(1, MAX_POOLED_RUN_COUNT / protocol.getFoldCount()))
                .boxed()
                .toList();
        double requestSeconds =
                requests.stream().mapToDouble(this::estimateRequestSeconds).sum();
        TopRuns top = selectTopRuns(seedIndexes, budget.getTopConfigurationSeconds(requestSeconds));
        double remainingSeconds = budget.getTotalSeconds(requestSeconds) - top.seconds();
        Map<ReplayRequest.Model, Run> modelRuns = new LinkedHashMap<>();
        Map<ReplayRequest.Preprocessing, List<Run>> preprocessingRuns = new LinkedHashMap<>();
        for (ReplayRequest request : requests) {
            switch (request) {
                case ReplayRequest.Model model -> {
                    // The run of a learning curve also provides the model.
                    double seconds = model.rank() < top.curves().size() ? 0 : estimateSeconds(model.rank(), 1);
                    if (seconds <= Math.min(remainingSeconds, budget.seconds())) {
                        modelRuns.put(model, getFirstRun(model.rank(), seedIndexes));
                        remainingSeconds -= seconds;
                    }
                }
                case ReplayRequest.Preprocessing preprocessing -> {
                    double splitSeconds = estimateSplitSeconds(preprocessing);
                    long splitCount = Math.min(countSplits(preprocessing), (long) (remainingSeconds / splitSeconds));
                    if (splitCount > 0) {
                        long firstIndex = experiment.getFirstRunIndex(ranking.getConfigurationIndex(request.rank()));
                        preprocessingRuns.put(preprocessing, experiment.runs(firstIndex, firstIndex + splitCount));
                        remainingSeconds -= splitCount * splitSeconds;
                    }
                }
            }
        }
        return new ReplayPlan(top.curves(), top.predictions(), modelRuns, preprocessingRuns, top.omissions());
    }

    /**
     * Returns the best configuration's runs of as many complete seeds as the budget allows. An export spends the budget
     * a second time, so that it leaves the page unchanged.
     */
    List<Run> selectExportRuns() {
        List<Integer> seedIndexes = findCompleteSeeds().boxed().toList();
        int seedCount = seedIndexes.size();
        while (seedCount > 0 && estimateSeconds(0, seedCount * protocol.getFoldCount()) > budget.seconds()) {
            seedCount = seedCount * 9 / 10;
        }
        return getRuns(0, seedIndexes.subList(0, seedCount));
    }

    private TopRuns selectTopRuns(List<Integer> seedIndexes, double maxSeconds) {
        if (seedIndexes.isEmpty()) {
            List<Omission> omissions =
                    ranking.getValidCount() == 0 ? List.of() : List.of(new Omission.NoCompleteSeed());
            return new TopRuns(List.of(), List.of(), omissions, 0);
        }
        int candidateCount = (int) IntStream.range(0, Math.min(DatasetAnalysis.TOP_COUNT, ranking.getValidCount()))
                .takeWhile(rank -> seedIndexes.stream().allMatch(seedIndex -> isComplete(rank, seedIndex)))
                .count();

        int maxCurveCount = Math.min(MAX_CURVE_COUNT, candidateCount);
        List<Run> curves = new ArrayList<>();
        double remainingSeconds = maxSeconds;
        for (int rank = 0; rank < maxCurveCount; rank++) {
            double seconds = CURVE_COST_FACTOR * estimateSeconds(rank, 1);
            // Only the best configuration's curve may use the half that is reserved for predictions.
            if (remainingSeconds - seconds < (rank == 0 ? 0 : maxSeconds / 2)) {
                break;
            }
            remainingSeconds -= seconds;
            curves.add(getFirstRun(rank, seedIndexes));
        }

        long seedBytes = Math.max(1, new MemoryEstimate(experiment).estimatePredictionBytes());
        int maxConfigurationCount = Math.clamp(HeapBudget.MAX_PREDICTION_BYTES / seedBytes, 1, candidateCount);
        int configurationCount = maxConfigurationCount;
        int seedCount = seedIndexes.size();
        while (configurationCount > 0 && !canPool(configurationCount, seedCount, remainingSeconds)) {
            if (seedCount > 1) {
                seedCount--;
            } else {
                configurationCount--;
            }
        }
        List<Integer> pooledSeeds = seedIndexes.subList(0, seedCount);
        return new TopRuns(
                curves,
                IntStream.range(0, configurationCount)
                        .mapToObj(rank -> getRuns(rank, pooledSeeds))
                        .toList(),
                curves.size() < maxCurveCount || configurationCount < maxConfigurationCount
                        ? List.of(new Omission.BudgetExceeded(
                                budget.seconds(), estimateSeconds(0, 1), curves.size(), configurationCount))
                        : List.of(),
                maxSeconds - remainingSeconds + estimatePoolingSeconds(configurationCount, seedCount));
    }

    private boolean canPool(int configurationCount, int seedCount, double maxSeconds) {
        long valueCount = (long) configurationCount
                * seedCount
                * protocol.getDataset().getInputs().rows()
                * (4 + protocol.getShape().classCount());
        return (seedCount == 1 || valueCount <= MAX_POOLED_VALUE_COUNT)
                && estimatePoolingSeconds(configurationCount, seedCount) <= maxSeconds;
    }

    private double estimatePoolingSeconds(int configurationCount, int seedCount) {
        return IntStream.range(0, configurationCount)
                .mapToDouble(rank -> estimateSeconds(rank, seedCount * protocol.getFoldCount()))
                .sum();
    }

    /** Returns 0 for a model that costs more than the budget, since it is never replayed. */
    private double estimateRequestSeconds(ReplayRequest request) {
        return switch (request) {
            case ReplayRequest.Model(int rank) -> {
                double seconds = estimateSeconds(rank, 1);
                yield seconds <= budget.seconds() ? seconds : 0;
            }
            case ReplayRequest.Preprocessing preprocessing ->
                countSplits(preprocessing) * estimateSplitSeconds(preprocessing);
        };
    }

    private long countSplits(ReplayRequest.Preprocessing request) {
        return Math.clamp(
                (long) (MAX_PREPROCESSING_SECONDS / estimateSplitSeconds(request)),
                1,
                Math.min(request.maxSplitCount(), experiment.runsPerConfiguration()));
    }

    private double estimateSplitSeconds(ReplayRequest.Preprocessing request) {
        return Math.max(
                MIN_REPLAY_SECONDS,
                costs.estimateReductionSeconds(experiment.grid().get(ranking.getConfigurationIndex(request.rank()))));
    }

    private double estimateSeconds(int rank, int runCount) {
        SummaryRow row = summaries.top().get(rank);
        double meanEpochCount = summaries.getMean(row, MetricColumn.EPOCHS_RUN.name());
        return Math.max(MIN_REPLAY_SECONDS, costs.estimateReplaySeconds(row.configuration(), runCount, meanEpochCount));
    }

    /** Returns the indexes of the seeds for which the best configuration has a score in every fold. */
    private IntStream findCompleteSeeds() {
        return ranking.getValidCount() == 0
                ? IntStream.empty()
                : IntStream.range(0, experiment.seeds().getCount()).filter(seedIndex -> isComplete(0, seedIndex));
    }

    private boolean isComplete(int rank, int seedIndex) {
        int configurationIndex = ranking.getConfigurationIndex(rank);
        double[] scores = analysis.getScores(configurationIndex);
        return ranking.isFinished(configurationIndex)
                || IntStream.rangeClosed(1, protocol.getFoldCount())
                        .noneMatch(fold -> Double.isNaN(scores[experiment.getRunOffset(seedIndex, fold)]));
    }

    private Run getFirstRun(int rank, List<Integer> seedIndexes) {
        int seedIndex = seedIndexes.isEmpty() ? 0 : seedIndexes.getFirst();
        return getRuns(rank, List.of(seedIndex)).getFirst();
    }

    private List<Run> getRuns(int rank, List<Integer> seedIndexes) {
        return seedIndexes.stream()
                .flatMap(seedIndex -> experiment.getSeedRuns(ranking.getConfigurationIndex(rank), seedIndex).stream())
                .toList();
    }
}
