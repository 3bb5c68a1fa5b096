package org.plastigrid.model.prototype;

/** Competitive learning: only the nearest prototype moves toward each row. */
public record CompetitivePhase(TrainingState state, long stepCount, double initialRate) implements TrainingPhase {
    @Override
    public void trainEpoch(int[] order, int rowCount, long completedStepCount) {
        for (int step = 0; step < rowCount; step++) {
            int row = order[step];
            state.prototypes()
                    .movePrototype(
                            state.findNearest(row),
                            state.computeStepSize(initialRate * getRemainingFraction(completedStepCount + step), row));
        }
    }
}
