package org.plastigrid.model.mlp.optimizer;

import java.util.List;
import java.util.Map;
import org.plastigrid.kernel.Expr;
import org.plastigrid.model.mlp.optimizer.OptimizerType.Hyperparameter;

/** Stochastic gradient descent. Its states are the weight and, with momentum, the previous step. */
public record Sgd(boolean hasMomentum, boolean hasWeightDecay) implements StochasticUpdateRule {
    public static final OptimizerType TYPE = OptimizerType.ofStochastic(
            "sgd",
            Map.of(Hyperparameter.LEARNING_RATE, 0.01, Hyperparameter.MOMENTUM, 0.0),
            OptimizerCost.FIRST_ORDER,
            options -> new Sgd(options.hasMomentum(), options.hasWeightDecay()));

    private static final int PREVIOUS_STEP_STATE = 1;

    private static final int NEGATIVE_DECAY_INDEX = 0;
    private static final int MOMENTUM_INDEX = 1;

    @Override
    public int getStateCount() {
        return hasMomentum ? 2 : 1;
    }

    @Override
    public int getCoefficientCount() {
        return hasMomentum ? 2 : hasWeightDecay ? 1 : 0;
    }

    @Override
    public boolean onlyAddsGradient() {
        return !hasMomentum && !hasWeightDecay;
    }

    @Override
    public double getGradientScale(OptimizerOptions options) {
        return options.learningRate();
    }

    @Override
    public double getCoefficient(int index, OptimizerOptions options) {
        return index == NEGATIVE_DECAY_INDEX ? -options.learningRate() * options.weightDecay() : options.momentum();
    }

    @Override
    public List<Expr> computeNextStates(
            List<Expr> states, Expr input, Expr delta, List<Expr> coefficients, boolean isBias) {
        Expr weight = states.getFirst();
        Expr base = hasMomentum ? states.get(PREVIOUS_STEP_STATE).times(coefficients.get(MOMENTUM_INDEX)) : weight;
        Expr decayed = hasWeightDecay && !isBias ? weight.fma(coefficients.get(NEGATIVE_DECAY_INDEX), base) : base;
        // Not fused: next to a store, Zen 5 executes a multiplication and an addition faster than one multiply-add.
        Expr sum = input.times(delta).plus(decayed);
        return hasMomentum ? List.of(weight.plus(sum), sum) : List.of(sum);
    }
}
