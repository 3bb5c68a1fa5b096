package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.AccessPattern.SCALAR_PER_STEP;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.function.Function;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Variable;

/** A formula that accumulates over the units of a layer, in one variant for each {@link WeightLayout}. */
public record UnitReduction(Formula runPerLane, Formula unitPerLane) {
    /**
     * The reduction that assigns {@code update} to {@code result} once for each unit.
     *
     * @param unitVariables the variables of {@code update} that have a value per unit
     */
    public static UnitReduction of(Variable result, Expr update, Variable... unitVariables) {
        Function<AccessPattern, Formula> factory = unitAccess -> Formula.builder()
                .declare(unitAccess, unitVariables)
                .declare(VECTOR_PER_ROW, result)
                .assign(result, update)
                .build();
        return new UnitReduction(factory.apply(VECTOR_PER_STEP), factory.apply(SCALAR_PER_STEP));
    }
}
