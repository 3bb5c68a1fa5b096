package org.plastigrid.model.mlp.optimizer;

import org.plastigrid.kernel.Expr;

/**
 * Keeps optimizer states out of the subnormal range, where CPUs are slow. The momentum of a dead unit decays into it.
 */
final class Subnormals {
    /** Far below the last bit of any weight, and far above the largest subnormal float. */
    static final double MIN_MAGNITUDE = 1e-30;

    private Subnormals() {}

    static Expr flushToZero(Expr value) {
        return value.abs().ifLess(Expr.of(MIN_MAGNITUDE), Expr.of(0), value);
    }
}
