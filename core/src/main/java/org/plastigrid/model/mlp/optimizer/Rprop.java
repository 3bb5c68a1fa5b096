package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.Map;
import java.util.Set;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Variable;

/** Resilient backpropagation without backtracking (Riedmiller and Braun 1993), as in MATLAB's trainrp. */
final class Rprop extends FullBatchOptimizer {
    private static final int STEP_SIZE_STATE = 1;
    private static final int PREVIOUS_SIGN_STATE = 2;
    private static final int STATE_COUNT = 3;

    static final OptimizerType TYPE = OptimizerType.ofFullBatch(
            "trainrp", Map.of(), Set.of(), STATE_COUNT, OptimizerCost.FIRST_ORDER, Rprop::new);

    private static final double INITIAL_STEP_SIZE = 0.07;
    private static final double MAX_STEP_SIZE = 50;

    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable STEP_SIZE = new Variable("stepSize");
    private static final Variable PREVIOUS_SIGN = new Variable("previousSign");
    private static final Variable NEGATIVE_GRADIENT = new Variable("negativeGradient");

    private static final Expr SIGN = selectBySign(NEGATIVE_GRADIENT, -1, 0, 1);
    private static final Expr NEXT_STEP_SIZE = STEP_SIZE
            .times(selectBySign(SIGN.times(PREVIOUS_SIGN), 0.5, 1, 1.2))
            .clamp(MAX_STEP_SIZE)
            .max(Expr.of(Subnormals.MIN_MAGNITUDE));

    private static final Formula INITIALISATION = Formula.ofConstant(STEP_SIZE, INITIAL_STEP_SIZE);

    private static final Formula UPDATE = Formula.builder()
            .declare(VECTOR_PER_STEP, WEIGHT, STEP_SIZE, PREVIOUS_SIGN, NEGATIVE_GRADIENT)
            .assign(WEIGHT, NEXT_STEP_SIZE.fma(SIGN, WEIGHT))
            .assign(STEP_SIZE, NEXT_STEP_SIZE)
            .assign(PREVIOUS_SIGN, SIGN)
            .build();

    private final Variable.Binding stepSizes;
    private final Kernel updateKernel;

    private Rprop(RunGroup group) {
        super(group, false);
        stepSizes = STEP_SIZE.bindTo(batch.getState(STEP_SIZE_STATE));
        updateKernel = batch.bindOverWeights(
                UPDATE,
                WEIGHT.bindTo(batch.getWeights()),
                stepSizes,
                PREVIOUS_SIGN.bindTo(batch.getState(PREVIOUS_SIGN_STATE)),
                NEGATIVE_GRADIENT.bindTo(objective.getNegativeGradient()));
    }

    private static Expr selectBySign(Expr value, double ifNegative, double ifZero, double ifPositive) {
        return value.ifNegative(Expr.of(ifNegative), Expr.of(0).ifLess(value, Expr.of(ifPositive), Expr.of(ifZero)));
    }

    @Override
    void initialiseStates() {
        batch.bindOverWeights(INITIALISATION, stepSizes).run(batch.getMemory().getArray());
    }

    @Override
    void updateWeights(int epoch) {
        updateKernel.run(batch.getMemory().getArray());
        objective.evaluate();
    }
}
