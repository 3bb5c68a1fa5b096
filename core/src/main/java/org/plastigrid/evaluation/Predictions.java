package org.plastigrid.evaluation;

import org.plastigrid.data.Matrix;

/**
 * A model's predictions for some rows, in file order.
 *
 * @param rowNumbers each row's position from 1 among the data rows of its file
 * @param actual a class index, or a value in the target's units; 0 for unlabelled data
 * @param predicted likewise; for unlabelled data, the best matching unit, from 0
 * @param outputs the model's raw outputs, on the scale of its training targets
 */
public record Predictions(int[] rowNumbers, double[] actual, double[] predicted, Matrix outputs) {}
