/**
 * Builds the ONNX graph of a model's preprocessing and inference operations.
 * The entry point is {@code OnnxModelWriter}. No type here is supported API.
 */
@NullMarked
package org.plastigrid.export.onnx;

import org.jspecify.annotations.NullMarked;
