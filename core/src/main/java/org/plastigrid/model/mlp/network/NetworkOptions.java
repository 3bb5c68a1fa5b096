package org.plastigrid.model.mlp.network;

import java.util.List;

/**
 * The part of a network that does not depend on the data.
 *
 * @param activations one for each hidden layer, then the output layer's
 * @param steepness the factor of every net input
 */
public record NetworkOptions(List<Integer> hiddenSizes, List<Activation> activations, double steepness) {
    public NetworkOptions {
        if (activations.size() != hiddenSizes.size() + 1) {
            throw new IllegalArgumentException("activations has %s elements, but hiddenSizes %s requires %s"
                    .formatted(activations.size(), hiddenSizes, hiddenSizes.size() + 1));
        }
    }
}
