package org.plastigrid.model.prototype;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.RandomStreams;

/** Runs the phases of one run in order. Each epoch reshuffles the rows, and a phase's last epoch may be partial. */
public final class TrainingLoop {
    /** The outcome of a run. {@code epochCount} counts the epochs started in all phases. */
    public record Result(int epochCount, boolean diverged) {}

    private TrainingLoop() {}

    public static Result runPhases(
            TrainingState state, List<TrainingPhase> phases, RandomStreams randomStreams, IntConsumer afterEpoch) {
        if (!Arrays.stream(state.rowWeights()).allMatch(Double::isFinite)) {
            return new Result(0, true);
        }
        UniformRandomProvider random = randomStreams.createStream("prototype order");
        int[] order = new int[state.examples().getRowCount()];
        Arrays.setAll(order, row -> row);
        int epoch = 0;
        for (TrainingPhase phase : phases) {
            for (long completedStepCount = 0;
                    completedStepCount < phase.stepCount();
                    completedStepCount += order.length) {
                RandomStreams.shuffleBatched(order, random);
                phase.trainEpoch(
                        order,
                        (int) Math.min(order.length, phase.stepCount() - completedStepCount),
                        completedStepCount);
                epoch++;
                state.prototypes().flushTinyWeights();
                if (!state.prototypes().areWeightsFinite()) {
                    return new Result(epoch, true);
                }
                afterEpoch.accept(epoch);
            }
        }
        return new Result(epoch, false);
    }
}
