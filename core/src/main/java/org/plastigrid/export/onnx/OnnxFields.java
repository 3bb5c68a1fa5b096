package org.plastigrid.export.onnx;

/** The numbers of the fields that are written, under their names in {@code onnx.proto}. Each nested class is a message. */
final class OnnxFields {
    private OnnxFields() {}

    static final class ModelProto {
        static final int IR_VERSION = 1;
        static final int PRODUCER_NAME = 2;
        static final int PRODUCER_VERSION = 3;
        static final int GRAPH = 7;
        static final int OPSET_IMPORT = 8;
        static final int METADATA_PROPS = 14;

        private ModelProto() {}
    }

    static final class OperatorSetIdProto {
        static final int DOMAIN = 1;
        static final int VERSION = 2;

        private OperatorSetIdProto() {}
    }

    static final class StringStringEntryProto {
        static final int KEY = 1;
        static final int VALUE = 2;

        private StringStringEntryProto() {}
    }

    static final class GraphProto {
        static final int NODE = 1;
        static final int NAME = 2;
        static final int INITIALIZER = 5;
        static final int INPUT = 11;
        static final int OUTPUT = 12;

        private GraphProto() {}
    }

    static final class NodeProto {
        static final int INPUT = 1;
        static final int OUTPUT = 2;
        static final int OP_TYPE = 4;
        static final int ATTRIBUTE = 5;
        static final int DOMAIN = 7;

        private NodeProto() {}
    }

    static final class AttributeProto {
        static final int NAME = 1;
        static final int I = 3;
        static final int S = 4;
        static final int INTS = 8;
        static final int STRINGS = 9;
        static final int TYPE = 20;

        private AttributeProto() {}
    }

    static final class TensorProto {
        static final int DIMS = 1;
        static final int DATA_TYPE = 2;
        static final int STRING_DATA = 6;
        static final int NAME = 8;
        static final int RAW_DATA = 9;

        private TensorProto() {}
    }

    static final class ValueInfoProto {
        static final int NAME = 1;
        static final int TYPE = 2;
        static final int DOC_STRING = 3;

        private ValueInfoProto() {}
    }

    static final class TypeProto {
        static final int TENSOR_TYPE = 1;

        private TypeProto() {}
    }

    /** {@code TypeProto.Tensor}. */
    static final class TensorTypeProto {
        static final int ELEM_TYPE = 1;
        static final int SHAPE = 2;

        private TensorTypeProto() {}
    }

    static final class TensorShapeProto {
        static final int DIM = 1;

        private TensorShapeProto() {}
    }

    /** {@code TensorShapeProto.Dimension}. */
    static final class DimensionProto {
        static final int DIM_VALUE = 1;
        static final int DIM_PARAM = 2;

        private DimensionProto() {}
    }
}
