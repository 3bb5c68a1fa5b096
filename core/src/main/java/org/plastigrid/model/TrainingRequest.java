package org.plastigrid.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.parameter.Configuration;

/**
 * A trainer's input for one run. It contains no test rows.
 *
 * @param validation training rows that are held out for early stopping
 */
public record TrainingRequest(
        Configuration configuration,
        DatasetShape datasetShape,
        RandomStreams randomStreams,
        Examples examples,
        @Nullable Examples validation,
        @Nullable EpochListener epochListener) {

    /** Observes a run without affecting it. */
    public interface EpochListener {
        /** Called after each epoch, counted from 1. {@code model} is valid only during the call. */
        void afterEpoch(int epoch, Supplier<Model> model);
    }
}
