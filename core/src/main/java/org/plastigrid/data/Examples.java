package org.plastigrid.data;

/**
 * Preprocessed training rows, in the random order of the run.
 *
 * @param targets a class index, or a regression target after target scaling; 0 for unlabelled data
 * @param weights each row's class weight, with mean 1
 */
public record Examples(Matrix inputs, float[] targets, float[] weights) {
    public int getRowCount() {
        return inputs.rows();
    }
}
