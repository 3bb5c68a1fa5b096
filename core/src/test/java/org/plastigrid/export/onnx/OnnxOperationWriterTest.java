package org.plastigrid.export.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.kernel.Expr;
import org.plastigrid.model.InferenceOp;

/** Runs single transfer functions in ONNX Runtime. The expected values follow from each function's definition. */
class OnnxOperationWriterTest {
    @Test
    void exportsStepFunctions() throws OrtException {
        assertThat(evaluateFunction(TransferFunctions.getByName("hardlim").value(), -0.1f, 0, 2))
                .containsExactly(0, 1, 1);
        assertThat(evaluateFunction(TransferFunctions.getByName("hardlims").value(), -0.1f, 0, 2))
                .containsExactly(-1, 1, 1);
    }

    @Test
    void exportsCustomFunction() throws OrtException {
        // sqrt(|n|) + cos(0 n)
        UnaryOperator<Expr> custom =
                n -> n.abs().sqrt().plus(n.times(Expr.of(0)).cos());

        assertThat(evaluateFunction(custom, -4, 0, 9)).containsExactly(new float[] {3, 1, 4}, within(1e-6f));
    }

    private static float[] evaluateFunction(UnaryOperator<Expr> function, float... inputs) throws OrtException {
        OnnxGraphBuilder graph = new OnnxGraphBuilder();
        String input = graph.addInput("x", ElementType.FLOAT, inputs.length, "");
        String output =
                new OnnxOperationWriter(graph).addOperations(List.of(new InferenceOp.Elementwise(function)), input);
        graph.addOutput("y", output, ElementType.FLOAT, "", inputs.length);
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        try (OrtSession session = runtime.createSession(graph.serializeModel("", Map.of()));
                OnnxTensor tensor = OnnxTensor.createTensor(runtime, new float[][] {inputs});
                OrtSession.Result result = session.run(Map.of("x", tensor))) {
            return ((float[][]) result.get(0).getValue())[0];
        }
    }
}
