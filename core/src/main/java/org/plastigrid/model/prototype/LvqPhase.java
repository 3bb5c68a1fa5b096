package org.plastigrid.model.prototype;

import java.util.Arrays;
import org.plastigrid.kernel.NearestPrototypeSearch;

/** Learning vector quantization: a prototype moves toward rows of its own class, and away from others. */
final class LvqPhase implements TrainingPhase {
    /** {@code window} is read only by LVQ2.1 and LVQ3, and {@code epsilon} only by LVQ3. */
    record Settings(LvqRule rule, long stepCount, double initialRate, double window, double epsilon) {}

    private final TrainingState state;
    private final NearestPrototypeSearch prototypes;
    private final int[] labels;
    private final Settings settings;
    private final double minDistanceRatio;
    private final double[] prototypeRates;

    LvqPhase(TrainingState state, int[] labels, Settings settings) {
        this.state = state;
        this.labels = labels;
        this.settings = settings;
        prototypes = state.prototypes();
        minDistanceRatio = (1 - settings.window) / (1 + settings.window);
        prototypeRates = new double[labels.length];
        Arrays.fill(prototypeRates, settings.initialRate);
    }

    @Override
    public long stepCount() {
        return settings.stepCount;
    }

    @Override
    public void trainEpoch(int[] order, int rowCount, long completedStepCount) {
        for (int step = 0; step < rowCount; step++) {
            int row = order[step];
            double rate = settings.initialRate * getRemainingFraction(completedStepCount + step);
            int winner = state.findNearest(row);
            switch (settings.rule) {
                case OLVQ1 -> moveAtPrototypeRate(winner, row);
                case LVQ1 -> prototypes.movePrototype(winner, getSign(winner, row) * state.computeStepSize(rate, row));
                case LVQ2_1, LVQ3 -> movePair(winner, row, rate);
            }
        }
    }

    private void moveAtPrototypeRate(int winner, int row) {
        float stepSize = getSign(winner, row) * state.computeStepSize(prototypeRates[winner], row);
        prototypes.movePrototype(winner, stepSize);
        double nextRate = prototypeRates[winner] / (1.0 + stepSize);
        prototypeRates[winner] = nextRate < settings.initialRate ? nextRate : settings.initialRate;
    }

    private void movePair(int winner, int row, double rate) {
        float minDistance = prototypes.getSquaredDistance(winner);
        int second = prototypes.findNextNearest();
        int sign = getSign(winner, row);
        if (sign != getSign(second, row)) {
            // The distances are squared, as in LVQ_PAK and R's class.
            if (minDistance > minDistanceRatio * prototypes.getSquaredDistance(second)) {
                float stepSize = sign * state.computeStepSize(rate, row);
                prototypes.movePrototype(winner, stepSize);
                prototypes.movePrototype(second, -stepSize);
            }
        } else if (sign > 0 && settings.rule == LvqRule.LVQ3) {
            float stepSize = state.computeStepSize(settings.epsilon * rate, row);
            prototypes.movePrototype(winner, stepSize);
            prototypes.movePrototype(second, stepSize);
        }
    }

    private int getSign(int prototype, int row) {
        // 1 for the row's class and -1 for another. Branch-free, because the branch would be unpredictable.
        return -(labels[prototype] ^ (int) state.examples().targets()[row]) >> 31 | 1;
    }
}
