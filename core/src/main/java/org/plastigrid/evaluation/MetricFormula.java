package org.plastigrid.evaluation;

import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.plastigrid.data.Task;

/** How a {@link Metric} gets its value. A function returns NaN where the metric is undefined. */
sealed interface MetricFormula {
    /** For a classification, from each row's outputs. Folds are always averaged. */
    record OfOutputs(ToDoubleFunction<ClassOutputs> function) implements MetricFormula {}

    /** For a classification, from class counts. Small folds are pooled; see {@link FoldPooling}. */
    record OfCounts(ToDoubleFunction<ClassCounts> function) implements MetricFormula {}

    /** For a regression, from each row's prediction. */
    record OfResiduals(ToDoubleFunction<Residuals> function) implements MetricFormula {}

    /** For a regression whose small folds are pooled. It accompanies an {@link OfResiduals}. */
    record OfSquares(ToDoubleFunction<SumsOfSquares> function) implements MetricFormula {}

    /** The model, its trainer or the runner supplies the value, since test predictions do not determine it. */
    record Supplied(Set<Task> tasks) implements MetricFormula {
        static Supplied forTasks(Task... tasks) {
            return new Supplied(Set.of(tasks));
        }
    }

    default boolean appliesTo(Task task) {
        return switch (this) {
            case OfOutputs _, OfCounts _ -> task == Task.CLASSIFICATION;
            case OfResiduals _, OfSquares _ -> task == Task.REGRESSION;
            case Supplied(Set<Task> tasks) -> tasks.contains(task);
        };
    }

    /** NaN for an input of another type than this formula's. */
    default double apply(MetricInput input) {
        return switch (this) {
            case OfOutputs(var function) when input instanceof ClassOutputs outputs -> function.applyAsDouble(outputs);
            case OfCounts(var function)
            when input instanceof ClassOutputs outputs -> function.applyAsDouble(outputs.counts());
            case OfCounts(var function) when input instanceof ClassCounts counts -> function.applyAsDouble(counts);
            case OfResiduals(var function)
            when input instanceof Residuals residuals -> function.applyAsDouble(residuals);
            case OfSquares(var function) when input instanceof SumsOfSquares sums -> function.applyAsDouble(sums);
            default -> Double.NaN;
        };
    }
}
