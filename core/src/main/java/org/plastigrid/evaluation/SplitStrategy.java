package org.plastigrid.evaluation;

/** Which rows a run is tested on. */
sealed interface SplitStrategy {
    /** A fraction of the main rows. */
    record Holdout(double fraction) implements SplitStrategy {}

    /** K-fold cross-validation on the main rows. */
    record Folds(int count) implements SplitStrategy {}

    /** The rows of {@code data.test}. */
    record TestFile() implements SplitStrategy {}

    /** No rows: the model family generates test environments that it did not train in. */
    record GeneratedEnvironments() implements SplitStrategy {}

    /** The training rows. */
    record TrainingRows() implements SplitStrategy {}
}
