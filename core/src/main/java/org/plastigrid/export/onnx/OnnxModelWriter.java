package org.plastigrid.export.onnx;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.model.InferenceOp;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.TargetScale;

/** The complete graph of a classifier or regressor, from unscaled columns to predictions. */
public final class OnnxModelWriter {
    private static final String PREDICTION_OUTPUT = "prediction";
    private static final String SCORES_OUTPUT = "scores";

    private final OnnxGraphBuilder graph = new OnnxGraphBuilder();
    private final OnnxPreprocessingWriter inputs;
    private final List<String> signature = new ArrayList<>();

    /**
     * Builds the graph.
     *
     * @param readOptions determine which values are missing
     * @param preprocessing must have no feature extractor
     * @param classes the label of each output; empty for a regression
     */
    public OnnxModelWriter(
            Schema schema,
            ReadOptions readOptions,
            FittedPreprocessing preprocessing,
            List<InferenceOp> operations,
            List<String> classes) {
        inputs = new OnnxPreprocessingWriter(graph, schema, readOptions, preprocessing);
        String outputs = new OnnxOperationWriter(graph).addOperations(operations, inputs.addPreprocessing());
        addSignatureLine(
                "input " + OnnxPreprocessingWriter.NUMBERS_INPUT, inputs.selectNumberType(), listNumericColumns());
        addSignatureLine(
                "input " + OnnxPreprocessingWriter.CATEGORIES_INPUT, ElementType.STRING, listCategoricalColumns());
        if (classes.isEmpty()) {
            addRegressionOutput(outputs, preprocessing.targetScale());
        } else {
            addClassificationOutputs(outputs, classes);
        }
    }

    public List<String> listNumericColumns() {
        return inputs.listNumericColumns();
    }

    public List<String> listCategoricalColumns() {
        return inputs.listCategoricalColumns();
    }

    /** One line per input and output, with its type, shape and column names. */
    public List<String> getSignature() {
        return List.copyOf(signature);
    }

    /** Returns the bytes of an ONNX file, with {@code metadata} in its iteration order. */
    public byte[] serializeModel(String producerVersion, Map<String, String> metadata) {
        return graph.serializeModel(producerVersion, metadata);
    }

    /** The graph of {@link TargetScale#unscaleOutput}. */
    private void addRegressionOutput(String outputs, TargetScale scale) {
        String products =
                graph.addNode("Mul", graph.addCast(outputs, ElementType.DOUBLE), graph.addDoubles(scale.range()));
        String values = graph.addNode("Add", products, graph.addDoubles(scale.low()));
        if (scale.maxLog() != null) {
            values = graph.addNode("Exp", graph.addNode("Min", values, graph.addDoubles(scale.maxLog())));
        }
        String predictions = graph.addNode("Squeeze", values, graph.addIndexes(IntStream.of(1)));
        addPredictionOutput(predictions, ElementType.DOUBLE, "in the target's units");
    }

    private void addClassificationOutputs(String scores, List<String> classes) {
        String classIndexes = graph.addNode("ArgMax", Map.of("axis", 1, "keepdims", 0), scores);
        String labels = graph.addNode("Gather", graph.addStrings(classes), classIndexes);
        addPredictionOutput(labels, ElementType.STRING, "the label");
        graph.addOutput(SCORES_OUTPUT, scores, ElementType.FLOAT, "a column for each class", classes.size());
        addSignatureLine("output " + SCORES_OUTPUT, ElementType.FLOAT, classes);
    }

    private void addPredictionOutput(String predictions, ElementType type, String description) {
        graph.addOutput(PREDICTION_OUTPUT, predictions, type, description);
        signature.add("output %s: %s [rows]".formatted(PREDICTION_OUTPUT, type.getKey()));
    }

    private void addSignatureLine(String prefix, ElementType type, List<String> columns) {
        if (!columns.isEmpty()) {
            signature.add("%s: %s [rows, %s]: %s"
                    .formatted(prefix, type.getKey(), columns.size(), String.join(", ", columns)));
        }
    }
}
