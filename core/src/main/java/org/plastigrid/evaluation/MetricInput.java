package org.plastigrid.evaluation;

/** What a {@link MetricFormula} is computed from: one run's predictions, or sums over several folds. */
sealed interface MetricInput permits ClassOutputs, ClassCounts, Residuals, SumsOfSquares {}
