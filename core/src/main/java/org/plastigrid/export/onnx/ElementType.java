package org.plastigrid.export.onnx;

import org.plastigrid.input.Keyed;

/** A value of {@code TensorProto.DataType}. Its key appears in a model's printed signature. */
enum ElementType implements Keyed {
    FLOAT(1, "float"),
    INT64(7, "int64"),
    STRING(8, "string"),
    DOUBLE(11, "double");

    private final int code;
    private final String key;

    ElementType(int code, String key) {
        this.code = code;
        this.key = key;
    }

    int getCode() {
        return code;
    }

    @Override
    public String getKey() {
        return key;
    }
}
