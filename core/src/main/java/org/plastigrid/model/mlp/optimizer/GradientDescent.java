package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.Map;
import java.util.Set;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.optimizer.OptimizerType.Hyperparameter;
import org.plastigrid.model.mlp.optimizer.OptimizerType.Trait;

/** MATLAB's full-batch gradient descent, with or without momentum and an adaptive learning rate. */
final class GradientDescent extends FullBatchOptimizer {
    private static final int PREVIOUS_STEP_STATE = 1;
    private static final int STATE_COUNT = 2;

    static final OptimizerType PLAIN = createType("traingd", false, false);
    static final OptimizerType WITH_MOMENTUM = createType("traingdm", true, false);
    static final OptimizerType ADAPTIVE = createType("traingda", false, true);
    static final OptimizerType ADAPTIVE_WITH_MOMENTUM = createType("traingdx", true, true);

    private static final double RATE_DECREASE = 0.7;
    private static final double RATE_INCREASE = 1.05;

    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable PREVIOUS_STEP = new Variable("previousStep");
    private static final Variable NEGATIVE_GRADIENT = new Variable("negativeGradient");
    private static final Variable RATE = new Variable("rate");
    private static final Variable MOMENTUM = new Variable("momentum");
    private static final Variable MASK = new Variable("mask");

    private static final Expr PLAIN_STEP = NEGATIVE_GRADIENT.times(RATE);
    private static final Expr STEP =
            PREVIOUS_STEP.fma(MOMENTUM, PLAIN_STEP.times(Expr.of(1).minus(MOMENTUM)));

    private static final Formula UPDATE = Formula.builder()
            .declare(VECTOR_PER_STEP, WEIGHT, PREVIOUS_STEP, NEGATIVE_GRADIENT)
            .declare(VECTOR_PER_ROW, RATE, MOMENTUM)
            .assign(WEIGHT, WEIGHT.plus(STEP))
            .assign(PREVIOUS_STEP, Subnormals.flushToZero(STEP))
            .build();

    private static final Formula MOMENTUM_RESET = Formula.builder()
            .declare(VECTOR_PER_STEP, PREVIOUS_STEP, NEGATIVE_GRADIENT)
            .declare(VECTOR_PER_ROW, RATE, MASK)
            .assign(PREVIOUS_STEP, Expr.of(0).ifLess(MASK, PLAIN_STEP, PREVIOUS_STEP))
            .build();

    private record State(double learningRate) {}

    private final boolean adaptsRate;
    private final double[] learningRates;
    private final Operand rateOperand;
    private final Operand resetMask;
    private final Kernel updateKernel;
    private final Kernel momentumResetKernel;

    private GradientDescent(RunGroup group, boolean adaptsRate) {
        super(group, adaptsRate);
        this.adaptsRate = adaptsRate;
        learningRates = group.runs().stream()
                .mapToDouble(run -> run.getOptimizerState(
                                State.class, new State(run.getOptions().learningRate()))
                        .learningRate())
                .toArray();
        rateOperand = batch.allocatePerRun(run -> learningRates[run]);
        resetMask = batch.allocatePerRun(_ -> 1);
        Variable.Binding previousStep = PREVIOUS_STEP.bindTo(batch.getState(PREVIOUS_STEP_STATE));
        Variable.Binding negativeGradient = NEGATIVE_GRADIENT.bindTo(objective.getNegativeGradient());
        Variable.Binding rate = RATE.bindTo(rateOperand);
        Variable.Binding momentum = MOMENTUM.bindTo(group.allocatePerRun(OptimizerOptions::momentum));
        updateKernel = batch.bindOverWeights(
                UPDATE, WEIGHT.bindTo(batch.getWeights()), previousStep, negativeGradient, rate, momentum);
        momentumResetKernel =
                batch.bindOverWeights(MOMENTUM_RESET, previousStep, negativeGradient, rate, MASK.bindTo(resetMask));
    }

    private static OptimizerType createType(String key, boolean hasMomentum, boolean adaptsRate) {
        return OptimizerType.ofFullBatch(
                key,
                hasMomentum
                        ? Map.of(Hyperparameter.LEARNING_RATE, 0.01, Hyperparameter.MOMENTUM, 0.9)
                        : Map.of(Hyperparameter.LEARNING_RATE, 0.01),
                adaptsRate ? Set.of(Trait.REJECTS_STEPS) : Set.of(),
                STATE_COUNT,
                OptimizerCost.FIRST_ORDER,
                group -> new GradientDescent(group, adaptsRate));
    }

    @Override
    void initialiseStates() {
        momentumResetKernel.run(batch.getMemory().getArray());
    }

    @Override
    void updateWeights(int epoch) {
        if (adaptsRate) {
            objective.saveCheckpoint();
        }
        updateKernel.run(batch.getMemory().getArray());
        objective.evaluate();
        if (adaptsRate) {
            adaptRates();
        }
    }

    private void adaptRates() {
        boolean[] isRejected = new boolean[batch.getRunCount()];
        for (int run = 0; run < isRejected.length; run++) {
            double previousLoss = objective.getCheckpointLoss(run);
            double loss = objective.getTrialLoss(run);
            isRejected[run] = !(loss <= previousLoss * Objective.MAX_ERROR_GROWTH);
            learningRates[run] *= isRejected[run] ? RATE_DECREASE : loss < previousLoss ? RATE_INCREASE : 1;
        }
        objective.restoreCheckpoint(run -> isRejected[run]);
        batch.setPerRun(rateOperand, run -> learningRates[run]);
        batch.setPerRun(resetMask, run -> isRejected[run] ? 1 : 0);
        momentumResetKernel.run(batch.getMemory().getArray());
    }

    @Override
    public void saveState() {
        for (int run = 0; run < learningRates.length; run++) {
            group.getRun(run).saveOptimizerState(new State(learningRates[run]));
        }
    }
}
