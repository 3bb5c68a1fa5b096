package org.plastigrid.kernel;

import java.util.List;

/** The update of one weight along its negative gradient. Equal rules share their compiled kernels. */
public interface UpdateRule {
    /** The number of values stored per weight, including the weight itself. */
    int getStateCount();

    /** The number of values that each run supplies, such as its momentum. */
    int getCoefficientCount();

    /** Returns the updated states, weight first. The negative gradient is {@code input * delta}. */
    List<Expr> computeNextStates(List<Expr> states, Expr input, Expr delta, List<Expr> coefficients, boolean isBias);
}
