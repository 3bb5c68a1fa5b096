package org.plastigrid.study;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.InputOptions;
import org.plastigrid.training.ForwardSelection;

/** Estimates the cost of an experiment's runs in core-seconds, if none stops early. No result depends on it. */
public final class CostEstimator {
    private static final int CONFIGURATION_SAMPLE_COUNT = 2_000;
    private static final int RUN_SAMPLE_COUNT = 1_000;
    private static final double EXTRACTION_SECONDS_PER_ROW = 5e-4;
    private static final double GOLDEN_RATIO_CONJUGATE = 0.6180339887498949;

    private final Experiment experiment;
    private final DatasetShape shape;
    private final int laneCount;

    /** @param laneCount floats per vector on the processor that trains */
    public CostEstimator(Experiment experiment, int laneCount) {
        this.experiment = experiment;
        this.laneCount = laneCount;
        shape = experiment.protocol().getShape();
    }

    /** Estimates the training of one run, in a batch with all runs of the grid that can share its vectors. */
    public double estimateRunSeconds(Configuration configuration) {
        Block block = experiment.grid().getBlocks().stream()
                .filter(candidate -> candidate.indexOf(configuration) >= 0)
                .findFirst()
                .orElse(Block.EMPTY);
        return estimateRunSeconds(configuration, block);
    }

    private double estimateRunSeconds(Configuration configuration, Block block) {
        ModelFamily family = ModelFamilies.of(configuration);
        long batchableRunCount = experiment.runsPerConfiguration();
        for (Map.Entry<String, Axis> axis : block.axes().entrySet()) {
            batchableRunCount *=
                    family.isBatchableAcross(axis.getKey()) ? axis.getValue().size() : 1;
        }
        return estimateRunSeconds(configuration, batchableRunCount);
    }

    /** Estimates the training of one run, where {@code batchableRunCount} runs can share vectors. */
    public double estimateRunSeconds(Configuration configuration, long batchableRunCount) {
        return ModelFamilies.of(configuration)
                .estimateSeconds(
                        configuration,
                        InputOptions.of(configuration).computeModelShape(shape),
                        batchableRunCount,
                        laneCount);
    }

    /** Estimates the PCA and the forward selection of one split; 0 if the configuration has neither. */
    public double estimateReductionSeconds(Configuration configuration) {
        InputOptions inputs = InputOptions.of(configuration);
        double order = Math.min(inputs.getEncodedCount(shape), shape.trainingRowCount());
        double pcaSeconds =
                order * (2e-10 * inputs.getEncodedCount(shape) * shape.trainingRowCount() + 5e-9 * order * order);
        return (inputs.hasComponents() ? pcaSeconds : 0)
                + ForwardSelection.estimateSeconds(shape, inputs.getCandidateCount(shape), inputs.maxSelectedCount());
    }

    /** Estimates all tasks of {@code plan}. */
    public double estimatePreprocessingSeconds(PreprocessingPlan plan) {
        double seconds = EXTRACTION_SECONDS_PER_ROW
                * plan.extractions().stream()
                        .mapToLong(PreprocessingTask.Extraction::rowCount)
                        .sum();
        Map<Long, Double> secondsByConfigurationIndex = new HashMap<>();
        for (PreprocessingTask.Reduction task : plan.reductions()) {
            seconds += secondsByConfigurationIndex.computeIfAbsent(
                    experiment.getConfigurationIndex(task.runIndex()),
                    index -> estimateReductionSeconds(experiment.grid().get(index)));
        }
        return seconds;
    }

    /**
     * Estimates retraining {@code runCount} runs of one configuration as one batch, with their PCA and selection.
     *
     * @param meanEpochCount the mean of the stored runs' {@code epochs_run}, since a replay stops where they did
     */
    public double estimateReplaySeconds(Configuration configuration, int runCount, double meanEpochCount) {
        double epochFraction = configuration.values().get("epochs") instanceof Integer maxEpochCount
                ? Math.min(1, meanEpochCount / maxEpochCount)
                : 1;
        return runCount * estimateReductionSeconds(configuration)
                + runCount * estimateRunSeconds(configuration, runCount) * epochFraction;
    }

    /** Estimates the training of all runs, without preprocessing. A large grid is sampled. */
    public double estimateTrainingSeconds() {
        Grid grid = experiment.grid();
        double total = 0;
        for (Block block : grid.getBlocks()) {
            long size = block.size();
            long sampleCount = Math.min(size, 1 + (long) (CONFIGURATION_SAMPLE_COUNT * (double) size / grid.size()));
            double sum = 0;
            for (long sample = 0; sample < sampleCount; sample++) {
                long index = sampleCount == size ? sample : (long) (getSampleFraction(sample) * size);
                sum += estimateRunSeconds(block.get(index), block);
            }
            total += sum / sampleCount * size;
        }
        return total * experiment.runsPerConfiguration();
    }

    /**
     * Estimates the training of the pending runs, without preprocessing, from one run in each of many equal strata.
     *
     * @param nextPending maps a run index to the first pending index at or after it
     * @param nextStored maps a run index to the first index at or after it that is not pending
     */
    public double estimateTrainingSeconds(
            long pendingRunCount, LongUnaryOperator nextPending, LongUnaryOperator nextStored) {
        if (pendingRunCount == experiment.getRunCount()) {
            return estimateTrainingSeconds();
        }
        long sampleCount = Math.min(pendingRunCount, RUN_SAMPLE_COUNT);
        double stratumSize = (double) pendingRunCount / Math.max(1, sampleCount);
        double sum = 0;
        long rangeStart = nextPending.applyAsLong(0);
        long rangeStartRank = 0;
        for (long sample = 0; sample < sampleCount; sample++) {
            long rank = Math.min(pendingRunCount - 1, (long) ((sample + getSampleFraction(sample)) * stratumSize));
            for (long rangeEnd = nextStored.applyAsLong(rangeStart);
                    rangeEnd - rangeStart <= rank - rangeStartRank;
                    rangeEnd = nextStored.applyAsLong(rangeStart)) {
                rangeStartRank += rangeEnd - rangeStart;
                rangeStart = nextPending.applyAsLong(rangeEnd);
            }
            sum += estimateRunSeconds(
                    experiment.getRun(rangeStart + rank - rangeStartRank).configuration());
        }
        return sum * stratumSize;
    }

    /** A low-discrepancy sequence in [0, 1). Its irrational stride cannot alias with the period of an axis. */
    private static double getSampleFraction(long sample) {
        return sample * GOLDEN_RATIO_CONJUGATE % 1;
    }
}
