/**
 * Stores a trained model as a versioned JSON file, predicts with it, and exports it as ONNX.
 * Supported API: {@code ModelFile}, {@code SavedModel} and {@code Onnx}.
 */
@NullMarked
package org.plastigrid.export;

import org.jspecify.annotations.NullMarked;
