/**
 * The multilayer perceptron: its grid keys, their typed form {@code MlpOptions}, its trainer, model and cost model. The
 * subpackages import each other in the order {@code network}, {@code engine}, {@code optimizer}.
 */
@NullMarked
package org.plastigrid.model.mlp;

import org.jspecify.annotations.NullMarked;
