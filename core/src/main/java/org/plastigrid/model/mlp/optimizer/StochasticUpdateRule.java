package org.plastigrid.model.mlp.optimizer;

import java.util.List;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.UpdateRule;

/**
 * The update of one weight under a stochastic optimizer. It is compiled into both {@link OnlineOptimizer} and
 * {@link MinibatchOptimizer}. Implement it as a record, because equal rules share compiled code.
 */
interface StochasticUpdateRule extends UpdateRule {
    /** Coefficients that change from one update to the next. */
    interface CoefficientSchedule {
        /** The kernels that run before each update. */
        List<Kernel> getKernels();

        /** See {@link Optimizer#saveState}. */
        default void saveState() {}
    }

    /** The factor that is applied to the negative gradient before {@link #computeNextStates} receives it. */
    double getGradientScale(OptimizerOptions options);

    /** One run's initial value of the coefficient {@code index}. */
    double getCoefficient(int index, OptimizerOptions options);

    /** Whether the next weight is exactly {@code input * delta + weight}, which permits a faster minibatch update. */
    default boolean onlyAddsGradient() {
        return false;
    }

    /** By default the coefficients are constant. {@code coefficients} holds a per-run operand for each. */
    default CoefficientSchedule bindSchedule(RunGroup group, List<Operand> coefficients) {
        return List::of;
    }
}
