package org.plastigrid.model.mlp.network;

import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;

/**
 * A layer's output, {@code function(netInput) * scale + offset}. The scale and the offset map the range of the output
 * layer's function onto 0..1.
 */
public record Activation(TransferFunction function, double scale, double offset) {
    public static Activation of(TransferFunction function) {
        return new Activation(function, 1, 0);
    }

    /** Maps the range of {@code function} onto 0..1 if that range is bounded. */
    public static Activation ofUnitRange(TransferFunction function) {
        TransferFunction.Interval range = function.range();
        return range.isBounded()
                ? new Activation(function, 1 / range.getWidth(), (0 - range.low()) / range.getWidth())
                : of(function);
    }

    public boolean isSoftmax() {
        return function.name().equals(TransferFunctions.SOFTMAX.name());
    }
}
