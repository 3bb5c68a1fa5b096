package org.plastigrid.export;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a model's ONNX export in ONNX Runtime. */
final class OnnxRunner {
    private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();

    private OnnxRunner() {}

    /** For each row, the class scores or the one predicted value. */
    static double[][] computeOutputs(SavedModel model, double[][] numbers, String[][] categories) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = RUNTIME.createSession(Onnx.of(model).bytes(), options)) {
                if (session.getInputNames().contains("numbers")) {
                    TensorInfo info =
                            (TensorInfo) session.getInputInfo().get("numbers").getInfo();
                    Object values = info.type == OnnxJavaType.FLOAT ? toFloats(numbers) : numbers;
                    inputs.put("numbers", OnnxTensor.createTensor(RUNTIME, values));
                }
                if (session.getInputNames().contains("categories")) {
                    inputs.put("categories", OnnxTensor.createTensor(RUNTIME, categories));
                }
                try (OrtSession.Result result = session.run(inputs)) {
                    return result.get(0).getValue() instanceof double[] values
                            ? Arrays.stream(values)
                                    .mapToObj(value -> new double[] {value})
                                    .toArray(double[][]::new)
                            : toDoubles((float[][]) result.get(1).getValue());
                }
            }
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static float[][] toFloats(double[][] rows) {
        float[][] floats = new float[rows.length][rows[0].length];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < rows[row].length; column++) {
                floats[row][column] = (float) rows[row][column];
            }
        }
        return floats;
    }

    private static double[][] toDoubles(float[][] rows) {
        return Stream.of(rows)
                .map(row -> IntStream.range(0, row.length)
                        .mapToDouble(column -> row[column])
                        .toArray())
                .toArray(double[][]::new);
    }
}
