package org.plastigrid.training;

import java.util.List;
import java.util.Map;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.features.FeatureExtractor;

/**
 * The expensive preprocessing results of one experiment. Each value is a pure function of its key, so a missing entry
 * costs time and changes no result.
 *
 * @param reductions for each split, its PCA projection, its feature selection, or both in that order
 */
public record PreprocessingResults(
        Map<FeatureExtractor, FeatureTable> features, Map<SplitKey, List<DimensionReduction>> reductions) {
    public static final PreprocessingResults EMPTY = new PreprocessingResults(Map.of(), Map.of());

    public PreprocessingResults {
        features = Map.copyOf(features);
        reductions = Map.copyOf(reductions);
    }
}
