/**
 * Transfer functions as expressions, from which their vector code and their ONNX operators are generated.
 * Supported API: {@code TransferFunction} and its {@code Provider} service.
 */
@NullMarked
package org.plastigrid.function;

import org.jspecify.annotations.NullMarked;
