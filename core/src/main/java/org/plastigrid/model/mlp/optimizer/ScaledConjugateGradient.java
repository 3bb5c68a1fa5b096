package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.mlp.network.LayerSizes;

/**
 * Møller 1993, "A scaled conjugate gradient algorithm for fast supervised learning". The names lambda, lambdaBar,
 * delta, mu and beta, and the step numbers, are the paper's.
 */
final class ScaledConjugateGradient extends FullBatchOptimizer {
    private static final int DIRECTION_STATE = 1;
    private static final int STATE_COUNT = 2;

    /** Three gradients per epoch, and scalar dot products over the weights. */
    private static final OptimizerCost COST = new OptimizerCost() {
        @Override
        public double estimateRowCycles(double gradientCycles, LayerSizes sizes, int runCount, int rowCount) {
            return 3 * gradientCycles + 24 * (double) sizes.getWeightCount() * runCount / rowCount;
        }
    };

    static final OptimizerType TYPE = OptimizerType.ofFullBatch(
            "trainscg",
            Map.of(),
            Set.of(OptimizerType.Trait.REJECTS_STEPS),
            STATE_COUNT,
            COST,
            ScaledConjugateGradient::new);

    /**
     * Møller estimates the curvature by a one-sided difference over 5e-5, which is below the rounding error of single
     * precision. A central difference over this distance agrees with it to about four digits.
     */
    private static final double DIFFERENCE_STEP = 4e-3;

    private static final double INITIAL_LAMBDA = 5e-7;
    private static final double MAX_LAMBDA = 1e20;

    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable CHECKPOINT_WEIGHT = new Variable("checkpointWeight");
    private static final Variable DIRECTION = new Variable("direction");
    private static final Variable STEP_SIZE = new Variable("stepSize");
    private static final Variable BETA = new Variable("beta");
    private static final Variable NEGATIVE_GRADIENT = new Variable("negativeGradient");
    private static final Variable MASK = new Variable("mask");

    private static final Formula LINE_STEP = Formula.builder()
            .declare(VECTOR_PER_STEP, WEIGHT, DIRECTION)
            .declare(VECTOR_PER_ROW, STEP_SIZE)
            .declare(VECTOR_PER_STEP, CHECKPOINT_WEIGHT)
            .assign(WEIGHT, DIRECTION.fma(STEP_SIZE, CHECKPOINT_WEIGHT))
            .build();

    private static final Formula DIRECTION_UPDATE = Formula.builder()
            .declare(VECTOR_PER_STEP, DIRECTION)
            .declare(VECTOR_PER_ROW, BETA)
            .declare(VECTOR_PER_STEP, NEGATIVE_GRADIENT)
            .declare(VECTOR_PER_ROW, MASK)
            .assign(DIRECTION, Expr.of(0).ifLess(MASK, DIRECTION.fma(BETA, NEGATIVE_GRADIENT), DIRECTION))
            .build();

    private record State(double lambda, double lambdaBar, double delta) {}

    private final double[] lambda;
    private final double[] lambdaBar;
    private final double[] delta;
    private final Operand direction;
    private final Operand stepSize;
    private final Operand beta;
    private final Operand successMask;
    private final Kernel lineStepKernel;
    private final Kernel directionKernel;

    private ScaledConjugateGradient(RunGroup group) {
        super(group, true);
        List<State> states = group.runs().stream()
                .map(run -> run.getOptimizerState(State.class, new State(INITIAL_LAMBDA, 0, 0)))
                .toList();
        lambda = states.stream().mapToDouble(State::lambda).toArray();
        lambdaBar = states.stream().mapToDouble(State::lambdaBar).toArray();
        delta = states.stream().mapToDouble(State::delta).toArray();
        direction = batch.getState(DIRECTION_STATE);
        stepSize = batch.allocatePerRun(_ -> 0);
        beta = batch.allocatePerRun(_ -> 0);
        successMask = batch.allocatePerRun(_ -> 1);
        lineStepKernel = batch.bindOverWeights(
                LINE_STEP,
                WEIGHT.bindTo(batch.getWeights()),
                DIRECTION.bindTo(direction),
                STEP_SIZE.bindTo(stepSize),
                CHECKPOINT_WEIGHT.bindTo(objective.getCheckpointWeights()));
        directionKernel = batch.bindOverWeights(
                DIRECTION_UPDATE,
                DIRECTION.bindTo(direction),
                BETA.bindTo(beta),
                NEGATIVE_GRADIENT.bindTo(objective.getNegativeGradient()),
                MASK.bindTo(successMask));
    }

    @Override
    void initialiseStates() {
        directionKernel.run(batch.getMemory().getArray());
    }

    @Override
    void updateWeights(int epoch) {
        Operand negativeGradient = objective.getNegativeGradient();
        double[] squaredNorm = batch.computeDotProducts(direction, direction, true);
        double[] mu = batch.computeDotProducts(direction, negativeGradient, true);
        objective.saveCheckpoint();
        double[] backwardSlope = computeNegativeSlopes(run -> -DIFFERENCE_STEP / Math.sqrt(squaredNorm[run]));
        double[] forwardSlope = computeNegativeSlopes(run -> DIFFERENCE_STEP / Math.sqrt(squaredNorm[run]));
        for (int run = 0; run < mu.length; run++) {
            double curvature =
                    (backwardSlope[run] - forwardSlope[run]) * Math.sqrt(squaredNorm[run]) / (2 * DIFFERENCE_STEP);
            updateDelta(run, curvature, squaredNorm[run]);
        }
        evaluateStep(run -> mu[run] / delta[run]);
        boolean[] isSuccess = new boolean[mu.length];
        for (int run = 0; run < mu.length; run++) {
            double lossReduction = objective.getCheckpointLoss(run) - objective.getTrialLoss(run);
            double comparison = 2 * delta[run] * lossReduction / (mu[run] * mu[run]);
            isSuccess[run] = comparison >= 0;
            // A non-finite loss still needs a finite penalty. A comparison of -3 divides the next step size by 5.
            updateLambda(run, Double.isFinite(comparison) ? comparison : -3, squaredNorm[run]);
        }
        objective.restoreCheckpoint(run -> !isSuccess[run]);
        double[] squaredGradientNorm = batch.computeDotProducts(negativeGradient, negativeGradient, true);
        double[] gradientProduct =
                batch.computeDotProducts(negativeGradient, objective.getCheckpointNegativeGradient(), true);
        boolean restarts = epoch % batch.getSizes().getWeightCount() == 0;
        batch.setPerRun(beta, run -> restarts ? 0 : (squaredGradientNorm[run] - gradientProduct[run]) / mu[run]);
        batch.setPerRun(successMask, run -> isSuccess[run] ? 1 : 0);
        directionKernel.run(batch.getMemory().getArray());
    }

    /** Evaluates the objective at {@code checkpoint + stepSize * direction}. */
    private void evaluateStep(IntToDoubleFunction stepSizeByRun) {
        batch.setPerRun(stepSize, stepSizeByRun);
        lineStepKernel.run(batch.getMemory().getArray());
        objective.evaluate();
    }

    private double[] computeNegativeSlopes(IntToDoubleFunction stepSizeByRun) {
        evaluateStep(stepSizeByRun);
        return batch.computeDotProducts(direction, objective.getNegativeGradient(), true);
    }

    /**
     * Steps 2 to 4, which make delta positive. After a failure lambdaBar is above 0, and the previous delta still
     * holds.
     */
    private void updateDelta(int run, double curvature, double squaredNorm) {
        double scaledDelta = lambdaBar[run] == 0 ? curvature : delta[run];
        scaledDelta += (lambda[run] - lambdaBar[run]) * squaredNorm;
        if (scaledDelta <= 0) {
            double raisedLambda = 2 * (lambda[run] - scaledDelta / squaredNorm);
            scaledDelta = lambda[run] * squaredNorm - scaledDelta;
            lambda[run] = raisedLambda;
        }
        delta[run] = scaledDelta;
    }

    /** Steps 7 and 8. */
    private void updateLambda(int run, double comparison, double squaredNorm) {
        lambdaBar[run] = comparison >= 0 ? 0 : lambda[run];
        if (comparison >= 0.75) {
            lambda[run] = Math.max(lambda[run] / 4, Double.MIN_NORMAL);
        } else if (comparison < 0.25) {
            lambda[run] += delta[run] * (1 - comparison) / squaredNorm;
        }
    }

    @Override
    public Optional<StopReason> findStopReason(int run) {
        return super.findStopReason(run)
                .or(() -> lambda[run] <= MAX_LAMBDA ? Optional.empty() : Optional.of(StopReason.MU));
    }

    @Override
    public void saveState() {
        for (int run = 0; run < lambda.length; run++) {
            group.getRun(run).saveOptimizerState(new State(lambda[run], lambdaBar[run], delta[run]));
        }
    }
}
