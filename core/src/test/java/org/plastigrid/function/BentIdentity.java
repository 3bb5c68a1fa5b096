package org.plastigrid.function;

import java.util.List;
import org.plastigrid.kernel.Expr;

/** The custom function of docs/functions.md. */
public final class BentIdentity implements TransferFunction.Provider {
    @Override
    public List<TransferFunction> functions() {
        return List.of(TransferFunction.of(
                "bent",
                n -> computeRoot(n).minus(1).times(0.5).plus(n),
                (n, a) -> n.over(computeRoot(n)).times(0.5).plus(1)));
    }

    private static Expr computeRoot(Expr n) {
        return n.times(n).plus(1).sqrt();
    }
}
