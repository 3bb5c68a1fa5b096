/**
 * Vectorised forward and backward passes over several networks of equal layer sizes. Start reading at
 * {@code WeightLayout} and {@code Backpropagation}.
 */
@NullMarked
package org.plastigrid.model.mlp.engine;

import org.jspecify.annotations.NullMarked;
