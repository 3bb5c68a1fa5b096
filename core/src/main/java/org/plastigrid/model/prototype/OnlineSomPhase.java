package org.plastigrid.model.prototype;

/** Kohonen's online rule: the winner and its neighbours on the lattice move toward each row. */
record OnlineSomPhase(
        TrainingState state, Neighbourhood neighbourhood, long stepCount, double initialRate, double initialRadius)
        implements TrainingPhase {
    @Override
    public void trainEpoch(int[] order, int rowCount, long completedStepCount) {
        float[] inputs = state.examples().inputs().values();
        int winner = state.findNearest(order[0]);
        for (int step = 0; step < rowCount; step++) {
            double remainingFraction = getRemainingFraction(completedStepCount + step);
            neighbourhood.setRadius(Neighbourhood.interpolateRadius(initialRadius, remainingFraction));
            neighbourhood.computeRates(winner, state.computeStepSize(initialRate * remainingFraction, order[step]));
            winner = neighbourhood.updateAndFindNearest(inputs, order[Math.min(step + 1, rowCount - 1)]);
        }
    }
}
