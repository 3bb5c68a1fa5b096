package org.plastigrid.study;

import java.io.Serializable;
import org.plastigrid.preprocess.features.FeatureExtractor;

/** An independent unit of the preprocessing that an experiment's runs share. */
public sealed interface PreprocessingTask extends Serializable {
    /** The index of one run that needs the result. */
    long runIndex();

    /** An upper bound on the size of the result. */
    long resultBytes();

    /** Extracts the features of a block of rows. */
    record Extraction(long runIndex, int firstRow, int rowCount, long resultBytes) implements PreprocessingTask {
        public FeatureExtractor getExtractor(Experiment experiment) {
            return FeatureExtractor.of(experiment.getRun(runIndex).configuration())
                    .orElseThrow();
        }

        /** Returns the block's features, indexed by row. */
        public double[][] extractBlock(Experiment experiment) {
            return getExtractor(experiment)
                    .extractFeatures(experiment.getDataset().getInputs(), firstRow, firstRow + rowCount);
        }
    }

    /** Fits the PCA and the feature selection of one split. */
    record Reduction(long runIndex, long resultBytes) implements PreprocessingTask {}
}
