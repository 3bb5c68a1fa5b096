/** What a multilayer perceptron is, apart from its training: layer sizes, activations and initial weights. */
@NullMarked
package org.plastigrid.model.mlp.network;

import org.jspecify.annotations.NullMarked;
