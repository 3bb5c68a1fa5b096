package org.plastigrid.model;

import java.util.function.UnaryOperator;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.Expr;

/** One operation on each row of a model's intermediate values. The ONNX export is built from these. */
public sealed interface InferenceOp {
    /** An affine map. {@code weights} has a row per input, and then a row of biases. */
    record Affine(Matrix weights) implements InferenceOp {
        /** Expands a single output p to two columns: p for {@code positiveClass}, and 1 - p for the other class. */
        public static Affine ofBinaryOutput(int positiveClass) {
            Matrix weights = new Matrix(2, 2);
            weights.set(0, positiveClass, 1);
            weights.set(0, 1 - positiveClass, -1);
            weights.set(1, 1 - positiveClass, 1);
            return new Affine(weights);
        }
    }

    /** Applies {@code function} to every value. */
    record Elementwise(UnaryOperator<Expr> function) implements InferenceOp {}

    /** Divides each value's exponential by the row's sum of exponentials. */
    record Softmax() implements InferenceOp {}

    /** 1 for the first maximum of the row, and 0 for the other values. */
    record Hardmax() implements InferenceOp {}
}
