package org.plastigrid.export.onnx;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.Expr;
import org.plastigrid.model.InferenceOp;

/** Emits the operators of a model's inference operations, including the expressions of its transfer functions. */
final class OnnxOperationWriter {
    // The limits that Expr documents for these functions.
    private static final float MAX_EXPONENT = 80;
    private static final float MAX_ANGLE = 1e6f;

    private final OnnxGraphBuilder graph;

    OnnxOperationWriter(OnnxGraphBuilder graph) {
        this.graph = graph;
    }

    String addOperations(List<InferenceOp> operations, String inputs) {
        String value = inputs;
        for (InferenceOp operation : operations) {
            value = switch (operation) {
                case InferenceOp.Affine affine -> addAffine(value, affine.weights());
                case InferenceOp.Elementwise elementwise ->
                    addExpression(
                            elementwise.function().apply(Expr.ofInput(0)),
                            new HashMap<>(Map.of(Expr.ofInput(0), value)));
                case InferenceOp.Softmax _ -> graph.addNode("Softmax", value);
                case InferenceOp.Hardmax _ -> graph.addNode("Hardmax", value);
            };
        }
        return value;
    }

    /** The last row of {@code layer} is the biases. */
    private String addAffine(String inputs, Matrix layer) {
        int weightCount = (layer.rows() - 1) * layer.columns();
        return graph.addNode(
                "Gemm",
                inputs,
                graph.addFloats(Arrays.copyOf(layer.values(), weightCount), layer.rows() - 1, layer.columns()),
                graph.addFloats(
                        Arrays.copyOfRange(layer.values(), weightCount, weightCount + layer.columns()),
                        layer.columns()));
    }

    /** {@code tensorNames} caches the emitted subexpressions, so that a shared one is emitted once. */
    private String addExpression(Expr expr, Map<Expr, String> tensorNames) {
        String name = tensorNames.get(expr);
        if (name == null) {
            name = addOperator(
                    expr,
                    expr.getArguments().stream()
                            .map(argument -> addExpression(argument, tensorNames))
                            .toArray(String[]::new));
            tensorNames.put(expr, name);
        }
        return name;
    }

    private String addOperator(Expr expr, String[] operands) {
        return switch (expr.getOp()) {
            case CONSTANT -> addScalar(expr.getValue());
            case ADD -> graph.addNode("Add", operands);
            case SUBTRACT -> graph.addNode("Sub", operands);
            case MULTIPLY -> graph.addNode("Mul", operands);
            case DIVIDE -> graph.addNode("Div", operands);
            case FMA -> graph.addNode("Add", graph.addNode("Mul", operands[0], operands[1]), operands[2]);
            case NEGATE -> graph.addNode("Neg", operands);
            case ABS -> graph.addNode("Abs", operands);
            case SQRT -> graph.addNode("Sqrt", operands);
            case CLAMP -> graph.addNode("Clip", operands[0], graph.addNode("Neg", operands[1]), operands[1]);
            case IF_LESS ->
                graph.addNode("Where", graph.addNode("Less", operands[0], operands[1]), operands[2], operands[3]);
            case EXP -> graph.addNode("Exp", addClip(operands[0], MAX_EXPONENT));
            case LOG -> graph.addNode("Log", operands);
            case LOGISTIC -> graph.addNode("Sigmoid", operands);
            case TANH -> graph.addNode("Tanh", operands);
            case SIN -> graph.addNode("Sin", addClip(operands[0], MAX_ANGLE));
            case COS -> graph.addNode("Cos", addClip(operands[0], MAX_ANGLE));
            case INPUT, BITS_TO_EXPONENT, EXPONENT_TO_BITS ->
                throw new IllegalArgumentException(
                        "a transfer function cannot use " + expr.getOp().getKey());
        };
    }

    private String addClip(String value, float limit) {
        return graph.addNode("Clip", value, addScalar(-limit), addScalar(limit));
    }

    private String addScalar(float value) {
        return graph.addFloats(new float[] {value});
    }
}
