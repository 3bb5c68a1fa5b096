package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.Objects;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelRuntime;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.network.Activation;

/**
 * One of the activations of a layer in a {@link NetworkBatch}. Its kernel computes the layer's outputs, and replaces
 * the net inputs by the derivatives.
 *
 * @param mask 1 in the lanes of the networks that use this activation; the kernel leaves the other lanes unchanged
 */
record MaskedActivation(Formula formula, Operand steepness, Operand mask) {
    private static final Variable NET_INPUT = new Variable("netInput");
    private static final Variable OUTPUT = new Variable("output");
    private static final Variable STEEPNESS = new Variable("steepness");
    private static final Variable MASK = new Variable("mask");

    /**
     * @param readsSteepness whether any lane has a steepness other than 1
     * @param readsMask whether any lane has another activation
     */
    record Variant(Activation activation, boolean readsSteepness, boolean readsMask) {
        Formula getFormula() {
            return KernelRuntime.getFormula(this, this::buildFormula);
        }

        private Formula buildFormula() {
            TransferFunction function = activation.function();
            Expr factor = readsSteepness ? STEEPNESS : Expr.of(1);
            Expr argument = NET_INPUT.times(factor);
            Expr value = function.value().apply(argument);
            Expr output = value.times(activation.scale()).plus(activation.offset());
            Expr derivative = Objects.requireNonNull(function.slope())
                    .apply(argument, value)
                    .times(activation.scale())
                    .times(factor);
            return Formula.builder()
                    .declare(VECTOR_PER_STEP, NET_INPUT, OUTPUT)
                    .declare(VECTOR_PER_ROW, STEEPNESS, MASK)
                    .assign(OUTPUT, readsMask ? Expr.of(0).ifLess(MASK, output, OUTPUT) : output)
                    .assign(NET_INPUT, readsMask ? Expr.of(0).ifLess(MASK, derivative, NET_INPUT) : derivative)
                    .build();
        }
    }

    Kernel bind(Backpropagation pass, int layer) {
        return pass.bindOverUnits(
                layer,
                formula,
                NET_INPUT.bindTo(pass.buffers().getDeltas(layer)),
                OUTPUT.bindTo(pass.buffers().getOutputs(layer)),
                STEEPNESS.bindTo(pass.expandToRows(steepness)),
                MASK.bindTo(pass.expandToRows(mask)));
    }
}
