/** The single-layer perceptron, with the error-correction, delta and Hebb rules. */
@NullMarked
package org.plastigrid.model.perceptron;

import org.jspecify.annotations.NullMarked;
