package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.engine.NetworkBatch;

/**
 * Adam (Kingma and Ba 2015). Its states are the weight and both moments, stored as exponentially decaying sums without
 * the factors 1 - beta. The schedule folds those factors and the bias correction into the step size and epsilon.
 */
record Adam(boolean hasWeightDecay) implements StochasticUpdateRule {
    /** The square root and the division dominate. */
    private static final OptimizerCost COST = new OptimizerCost() {
        @Override
        public double estimateUpdateCycles(int stateCount) {
            return 6;
        }
    };

    static final OptimizerType TYPE = OptimizerType.ofStochastic(
            "adam",
            Map.of(OptimizerType.Hyperparameter.LEARNING_RATE, 0.001),
            COST,
            options -> new Adam(options.hasWeightDecay()));

    private static final double BETA_1 = 0.9;
    private static final double BETA_2 = 0.999;
    private static final double EPSILON = 1e-8;

    private static final int FIRST_MOMENT_STATE = 1;
    private static final int SECOND_MOMENT_STATE = 2;

    private static final int NEGATIVE_DECAY_INDEX = 0;
    private static final int STEP_SIZE_INDEX = 1;
    private static final int EPSILON_INDEX = 2;

    @Override
    public int getStateCount() {
        return 3;
    }

    @Override
    public int getCoefficientCount() {
        return 3;
    }

    @Override
    public double getGradientScale(OptimizerOptions options) {
        return 1;
    }

    @Override
    public double getCoefficient(int index, OptimizerOptions options) {
        return index == NEGATIVE_DECAY_INDEX ? -options.weightDecay() : 0;
    }

    @Override
    public List<Expr> computeNextStates(
            List<Expr> states, Expr input, Expr delta, List<Expr> coefficients, boolean isBias) {
        Expr weight = states.getFirst();
        Expr negativeGradient = input.times(delta);
        Expr direction = hasWeightDecay && !isBias
                ? weight.fma(coefficients.get(NEGATIVE_DECAY_INDEX), negativeGradient)
                : negativeGradient;
        Expr firstMoment = states.get(FIRST_MOMENT_STATE).fma(Expr.of(BETA_1), direction);
        Expr secondMoment = states.get(SECOND_MOMENT_STATE).fma(Expr.of(BETA_2), direction.times(direction));
        Expr step = firstMoment.over(secondMoment.sqrt().plus(coefficients.get(EPSILON_INDEX)));
        return List.of(step.fma(coefficients.get(STEP_SIZE_INDEX), weight), firstMoment, secondMoment);
    }

    @Override
    public CoefficientSchedule bindSchedule(RunGroup group, List<Operand> coefficients) {
        return new BiasCorrection(group, coefficients);
    }

    /** The sums of the powers of each beta over the updates so far, which normalise the moments. */
    private record State(float firstNormaliser, float secondNormaliser) {}

    private static final class BiasCorrection implements CoefficientSchedule {
        private static final Variable FIRST_NORMALISER = new Variable("firstNormaliser");
        private static final Variable SECOND_NORMALISER = new Variable("secondNormaliser");
        private static final Variable SCALED_EPSILON = new Variable("scaledEpsilon");
        private static final Variable STEP_SIZE = new Variable("stepSize");
        private static final Variable RATE = new Variable("rate");

        private static final Expr NEXT_FIRST = FIRST_NORMALISER.fma(Expr.of(BETA_1), Expr.of(1));
        private static final Expr NEXT_SECOND = SECOND_NORMALISER.fma(Expr.of(BETA_2), Expr.of(1));

        private static final Formula UPDATE = Formula.builder()
                .declare(VECTOR_PER_STEP, FIRST_NORMALISER, SECOND_NORMALISER, SCALED_EPSILON, STEP_SIZE, RATE)
                .assign(FIRST_NORMALISER, NEXT_FIRST)
                .assign(SECOND_NORMALISER, NEXT_SECOND)
                .assign(SCALED_EPSILON, NEXT_SECOND.sqrt().times(EPSILON))
                .assign(STEP_SIZE, RATE.times(NEXT_SECOND.sqrt()).over(NEXT_FIRST))
                .build();

        private final RunGroup group;
        private final Operand firstNormalisers;
        private final Operand secondNormalisers;
        private final Kernel kernel;

        BiasCorrection(RunGroup group, List<Operand> coefficients) {
            this.group = group;
            IntFunction<State> stateByRun = run -> group.getRun(run).getOptimizerState(State.class, new State(0, 0));
            firstNormalisers =
                    group.batch().allocatePerRun(run -> stateByRun.apply(run).firstNormaliser());
            secondNormalisers =
                    group.batch().allocatePerRun(run -> stateByRun.apply(run).secondNormaliser());
            kernel = UPDATE.bind(
                    group.batch().getGroupCount(),
                    1,
                    FIRST_NORMALISER.bindTo(firstNormalisers),
                    SECOND_NORMALISER.bindTo(secondNormalisers),
                    SCALED_EPSILON.bindTo(coefficients.get(EPSILON_INDEX)),
                    STEP_SIZE.bindTo(coefficients.get(STEP_SIZE_INDEX)),
                    RATE.bindTo(group.allocatePerRun(OptimizerOptions::learningRate)));
        }

        @Override
        public List<Kernel> getKernels() {
            return List.of(kernel);
        }

        @Override
        public void saveState() {
            NetworkBatch batch = group.batch();
            for (int run = 0; run < batch.getRunCount(); run++) {
                float first = batch.getMemory().get(batch.getRunOffset(firstNormalisers, run));
                float second = batch.getMemory().get(batch.getRunOffset(secondNormalisers, run));
                group.getRun(run).saveOptimizerState(new State(first, second));
            }
        }
    }
}
