package org.plastigrid.preprocess;

import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Split;

/**
 * A run's training rows, ready for a trainer.
 *
 * @param split the data set's rows behind {@code examples} (its training side) and {@code validation} (its test side)
 * @param targets of all the data set's rows, unscaled; those of the training rows are shuffled under
 *     {@code shuffle_target}
 */
public record PreparedData(
        FittedPreprocessing preprocessing,
        Examples examples,
        @Nullable Examples validation,
        Split split,
        double[] targets) {
    public PreparedData applyReduction(DimensionReduction reduction) {
        return new PreparedData(
                preprocessing.withReduction(reduction),
                reduceExamples(examples, reduction),
                validation == null ? null : reduceExamples(validation, reduction),
                split,
                targets);
    }

    private static Examples reduceExamples(Examples source, DimensionReduction reduction) {
        return new Examples(reduction.transform(source.inputs()), source.targets(), source.weights());
    }
}
