/**
 * The values of the key {@code trainer}, each described by an {@code OptimizerType} that is listed in
 * {@code OptimizerTypes}, and the epoch loop with its stopping criteria, which starts at {@code StageTrainer}.
 */
@NullMarked
package org.plastigrid.model.mlp.optimizer;

import org.jspecify.annotations.NullMarked;
