package org.plastigrid.study;

import org.plastigrid.data.RandomStreams;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.PreprocessingOptions;
import org.plastigrid.training.SplitKey;

/**
 * One configuration under one seed and fold.
 *
 * @param fold from 1; always 1 without cross-validation
 */
public record Run(Configuration configuration, long seed, int fold) {
    public SplitKey toSplitKey() {
        return new SplitKey(PreprocessingOptions.of(configuration), new RandomStreams(seed, fold));
    }
}
