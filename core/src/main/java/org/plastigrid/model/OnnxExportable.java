package org.plastigrid.model;

import java.util.List;

/** A model whose prediction is a sequence of operations that ONNX has. */
public interface OnnxExportable extends Model {
    /** The operations that compute {@link #predict}, in order. */
    List<InferenceOp> getInferenceOps();
}
