package org.plastigrid.export.onnx;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.plastigrid.export.onnx.OnnxFields.AttributeProto;
import org.plastigrid.export.onnx.OnnxFields.DimensionProto;
import org.plastigrid.export.onnx.OnnxFields.GraphProto;
import org.plastigrid.export.onnx.OnnxFields.ModelProto;
import org.plastigrid.export.onnx.OnnxFields.NodeProto;
import org.plastigrid.export.onnx.OnnxFields.OperatorSetIdProto;
import org.plastigrid.export.onnx.OnnxFields.StringStringEntryProto;
import org.plastigrid.export.onnx.OnnxFields.TensorProto;
import org.plastigrid.export.onnx.OnnxFields.TensorShapeProto;
import org.plastigrid.export.onnx.OnnxFields.TensorTypeProto;
import org.plastigrid.export.onnx.OnnxFields.TypeProto;
import org.plastigrid.export.onnx.OnnxFields.ValueInfoProto;

/** Builds an ONNX graph. A method that adds an input, a node or a constant returns the name of the resulting tensor. */
final class OnnxGraphBuilder {
    private static final String PRODUCER_NAME = "plastigrid";
    private static final int IR_VERSION = 7;
    private static final int OPSET = 13;

    // RegexFullMatch is newer, so only a graph that uses it declares these versions.
    private static final int REGEX_IR_VERSION = 9;
    private static final int REGEX_OPSET = 20;

    private static final String DEFAULT_DOMAIN = "";
    private static final String ML_DOMAIN = "ai.onnx.ml";
    private static final int ML_OPSET = 2;

    // The values of AttributeProto.AttributeType.
    private static final int INT_ATTRIBUTE = 2;
    private static final int STRING_ATTRIBUTE = 3;
    private static final int INTS_ATTRIBUTE = 7;
    private static final int STRINGS_ATTRIBUTE = 8;

    private final ProtobufMessage graph = new ProtobufMessage().add(GraphProto.NAME, PRODUCER_NAME);
    private int tensorCount;
    private boolean usesMlDomain;
    private boolean usesRegex;

    /** Declares an input of shape [rows, {@code columnCount}], with any number of rows. */
    String addInput(String name, ElementType type, int columnCount, String description) {
        graph.add(GraphProto.INPUT, createValueInfo(name, type, description, columnCount));
        return name;
    }

    /** Declares {@code tensor} as an output with any number of rows, each of shape {@code rowShape}. */
    void addOutput(String name, String tensor, ElementType type, String description, int... rowShape) {
        graph.add(
                GraphProto.NODE,
                new ProtobufMessage()
                        .add(NodeProto.INPUT, tensor)
                        .add(NodeProto.OUTPUT, name)
                        .add(NodeProto.OP_TYPE, "Identity"));
        graph.add(GraphProto.OUTPUT, createValueInfo(name, type, description, rowShape));
    }

    String addNode(String operator, String... inputs) {
        return addNode(operator, Map.of(), inputs);
    }

    String addNode(String operator, Map<String, Integer> attributes, String... inputs) {
        ProtobufMessage node = createNode(operator);
        // Sorted, because the iteration order of Map.of varies between JVM runs.
        new TreeMap<>(attributes)
                .forEach((name, value) -> node.add(NodeProto.ATTRIBUTE, createIntAttribute(name, value)));
        return appendNode(node, inputs);
    }

    String addCast(String tensor, ElementType type) {
        return addNode("Cast", Map.of("to", type.getCode()), tensor);
    }

    /** Tests whether each element of {@code strings} matches {@code pattern}, which is in RE2 syntax. */
    String addRegexMatch(String strings, String pattern) {
        usesRegex = true;
        ProtobufMessage attribute = createAttribute("pattern", STRING_ATTRIBUTE).add(AttributeProto.S, pattern);
        return appendNode(createNode("RegexFullMatch").add(NodeProto.ATTRIBUTE, attribute), strings);
    }

    /** Maps each element of {@code strings} to its value in {@code codes}, or else to {@code defaultCode}. */
    String addLabelEncoder(String strings, Map<String, Integer> codes, int defaultCode) {
        usesMlDomain = true;
        ProtobufMessage keys = createAttribute("keys_strings", STRINGS_ATTRIBUTE);
        ProtobufMessage values = createAttribute("values_int64s", INTS_ATTRIBUTE);
        codes.forEach((key, code) -> {
            keys.add(AttributeProto.STRINGS, key);
            values.add(AttributeProto.INTS, code);
        });
        ProtobufMessage node = createNode("LabelEncoder")
                .add(NodeProto.DOMAIN, ML_DOMAIN)
                .add(NodeProto.ATTRIBUTE, keys)
                .add(NodeProto.ATTRIBUTE, values)
                .add(NodeProto.ATTRIBUTE, createIntAttribute("default_int64", defaultCode));
        return appendNode(node, strings);
    }

    /** Adds a constant. An empty {@code shape} makes it a scalar. */
    String addFloats(float[] values, int... shape) {
        byte[] bytes = new byte[values.length * Float.BYTES];
        wrapBytes(bytes).asFloatBuffer().put(values);
        return appendRawConstant(bytes, ElementType.FLOAT, shape);
    }

    /** Adds a constant vector, as do {@link #addIndexes} and {@link #addStrings}. */
    String addDoubles(double... values) {
        byte[] bytes = new byte[values.length * Double.BYTES];
        wrapBytes(bytes).asDoubleBuffer().put(values);
        return appendRawConstant(bytes, ElementType.DOUBLE, values.length);
    }

    String addIndexes(IntStream indexes) {
        long[] values = indexes.asLongStream().toArray();
        byte[] bytes = new byte[values.length * Long.BYTES];
        wrapBytes(bytes).asLongBuffer().put(values);
        return appendRawConstant(bytes, ElementType.INT64, values.length);
    }

    String addStrings(List<String> values) {
        ProtobufMessage tensor = new ProtobufMessage();
        values.forEach(value -> tensor.add(TensorProto.STRING_DATA, value));
        return appendConstant(tensor, ElementType.STRING, values.size());
    }

    byte[] serializeModel(String producerVersion, Map<String, String> metadata) {
        ProtobufMessage model = new ProtobufMessage()
                .add(ModelProto.IR_VERSION, usesRegex ? REGEX_IR_VERSION : IR_VERSION)
                .add(ModelProto.PRODUCER_NAME, PRODUCER_NAME)
                .add(ModelProto.PRODUCER_VERSION, producerVersion)
                .add(ModelProto.GRAPH, graph)
                .add(ModelProto.OPSET_IMPORT, createOpsetImport(DEFAULT_DOMAIN, usesRegex ? REGEX_OPSET : OPSET));
        if (usesMlDomain) {
            model.add(ModelProto.OPSET_IMPORT, createOpsetImport(ML_DOMAIN, ML_OPSET));
        }
        metadata.forEach((key, value) -> model.add(
                ModelProto.METADATA_PROPS,
                new ProtobufMessage().add(StringStringEntryProto.KEY, key).add(StringStringEntryProto.VALUE, value)));
        return model.toBytes();
    }

    private String allocateTensorName() {
        return "v" + tensorCount++;
    }

    private String appendNode(ProtobufMessage node, String... inputs) {
        String name = allocateTensorName();
        for (String input : inputs) {
            node.add(NodeProto.INPUT, input);
        }
        graph.add(GraphProto.NODE, node.add(NodeProto.OUTPUT, name));
        return name;
    }

    private String appendRawConstant(byte[] bytes, ElementType type, int... shape) {
        return appendConstant(new ProtobufMessage().add(TensorProto.RAW_DATA, bytes), type, shape);
    }

    private String appendConstant(ProtobufMessage tensor, ElementType type, int... shape) {
        String name = allocateTensorName();
        for (int size : shape) {
            tensor.add(TensorProto.DIMS, size);
        }
        tensor.add(TensorProto.DATA_TYPE, type.getCode()).add(TensorProto.NAME, name);
        graph.add(GraphProto.INITIALIZER, tensor);
        return name;
    }

    private static ProtobufMessage createNode(String operator) {
        return new ProtobufMessage().add(NodeProto.OP_TYPE, operator);
    }

    private static ProtobufMessage createAttribute(String name, int attributeType) {
        return new ProtobufMessage().add(AttributeProto.NAME, name).add(AttributeProto.TYPE, attributeType);
    }

    private static ProtobufMessage createIntAttribute(String name, int value) {
        return createAttribute(name, INT_ATTRIBUTE).add(AttributeProto.I, value);
    }

    private static ProtobufMessage createOpsetImport(String domain, int version) {
        return new ProtobufMessage().add(OperatorSetIdProto.DOMAIN, domain).add(OperatorSetIdProto.VERSION, version);
    }

    private static ProtobufMessage createValueInfo(String name, ElementType type, String description, int... rowShape) {
        ProtobufMessage shape = new ProtobufMessage()
                .add(TensorShapeProto.DIM, new ProtobufMessage().add(DimensionProto.DIM_PARAM, "rows"));
        for (int size : rowShape) {
            shape.add(TensorShapeProto.DIM, new ProtobufMessage().add(DimensionProto.DIM_VALUE, size));
        }
        ProtobufMessage tensorType = new ProtobufMessage()
                .add(TensorTypeProto.ELEM_TYPE, type.getCode())
                .add(TensorTypeProto.SHAPE, shape);
        return new ProtobufMessage()
                .add(ValueInfoProto.NAME, name)
                .add(ValueInfoProto.TYPE, new ProtobufMessage().add(TypeProto.TENSOR_TYPE, tensorType))
                .add(ValueInfoProto.DOC_STRING, description);
    }

    /** ONNX stores raw tensor data in little-endian order. */
    private static ByteBuffer wrapBytes(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
