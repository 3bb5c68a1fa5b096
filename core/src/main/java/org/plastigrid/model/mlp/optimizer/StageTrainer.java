package org.plastigrid.model.mlp.optimizer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.mlp.engine.WeightLayout;
import org.plastigrid.model.mlp.network.LayerSizes;

/**
 * Trains runs that can share kernels. If they can stop early, it trains in stages of at least {@code MIN_STAGE_EPOCHS},
 * and repacks the active runs after each stage so that few lanes idle. It reuses one memory, and is not thread-safe.
 */
public final class StageTrainer {
    private static final int MIN_STAGE_EPOCHS = 24;

    /** The next {@code runCount} runs form a group, in one of the two layouts of {@link WeightLayout}. */
    public record LaneAssignment(boolean isRunPerLane, int runCount) {}

    private final KernelMemory memory = KernelMemory.createAligned();
    private final MemoryBudget budget;

    public StageTrainer(MemoryBudget budget) {
        this.budget = budget;
    }

    /**
     * Trains all {@code runs} to their end.
     *
     * @param laneAssigner chooses the next group, given the number of runs that still need one in this stage
     */
    public void trainRuns(OptimizerType type, List<RunState> runs, IntFunction<LaneAssignment> laneAssigner) {
        LayerSizes sizes = runs.getFirst().getNetwork().sizes();
        Map<Boolean, WeightLayout> layouts = new HashMap<>();
        List<RunState> activeRuns = new ArrayList<>(runs);
        activeRuns.sort(Comparator.comparingInt(StageTrainer::getMaxEpochCount).reversed());
        int completedEpochCount = 0;
        while (!activeRuns.isEmpty()) {
            int lastEpoch = computeLastEpochOfStage(activeRuns, completedEpochCount);
            for (int firstRun = 0; firstRun < activeRuns.size(); ) {
                LaneAssignment assignment = laneAssigner.apply(activeRuns.size() - firstRun);
                WeightLayout layout = layouts.computeIfAbsent(
                        assignment.isRunPerLane(), isRunPerLane -> new WeightLayout(sizes, isRunPerLane));
                trainGroup(
                        type,
                        activeRuns.subList(firstRun, firstRun + assignment.runCount()),
                        layout,
                        completedEpochCount,
                        lastEpoch);
                firstRun += assignment.runCount();
            }
            activeRuns.removeIf(RunState::isFinished);
            completedEpochCount = lastEpoch;
        }
    }

    private static int getMaxEpochCount(RunState run) {
        return run.getStoppingCriteria().getMaxEpochCount();
    }

    /**
     * A stage adds a quarter to the epoch count, so that idle lanes and repacking both stay a small part of the time.
     */
    private static int computeLastEpochOfStage(List<RunState> activeRuns, int completedEpochCount) {
        int earliestLimit = getMaxEpochCount(activeRuns.getLast());
        if (activeRuns.size() == 1) {
            return earliestLimit;
        }
        boolean canStopEarly = activeRuns.getFirst().getValidation() != null
                || activeRuns.stream().anyMatch(run -> run.getStoppingCriteria().getGoal() > 0);
        int lastEpoch = completedEpochCount + Math.max(MIN_STAGE_EPOCHS, completedEpochCount / 4);
        return canStopEarly ? lastEpoch : Math.max(earliestLimit, lastEpoch);
    }

    private void trainGroup(
            OptimizerType type, List<RunState> runs, WeightLayout layout, int completedEpochCount, int lastEpoch) {
        long startNanos = System.nanoTime();
        memory.reset();
        int stateCount = type.stateCount().applyAsInt(runs.getFirst().getOptions());
        RunGroup group = RunGroup.load(runs, completedEpochCount, stateCount, layout, memory, budget);
        Optimizer optimizer = type.factory().apply(group);
        TrainingMonitor monitor =
                new TrainingMonitor(group, optimizer, type.hasTrait(OptimizerType.Trait.STOCHASTIC), budget);
        int activeRunCount = runs.size();
        for (int epoch = completedEpochCount + 1; epoch <= lastEpoch && activeRunCount > 0; epoch++) {
            activeRunCount = monitor.checkStopConditions(epoch, optimizer.trainEpoch(epoch));
        }
        optimizer.saveState();
        group.saveWeightStates();
        double secondsPerRun = (System.nanoTime() - startNanos) * 1e-9 / runs.size();
        runs.forEach(run -> run.addTrainingTime(secondsPerRun));
    }
}
