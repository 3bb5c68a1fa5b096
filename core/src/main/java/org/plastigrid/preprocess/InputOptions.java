package org.plastigrid.preprocess;

import java.util.Optional;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.preprocess.features.FeatureExtractor;

/**
 * The keys of a configuration for feature extraction, PCA and selection, which determine the inputs of the model.
 *
 * @param componentCount 0 unless {@code pca} is set
 * @param varianceFraction 0 unless {@code pca_variance} is set
 * @param maxSelectedCount 0 unless {@code select} is set
 */
public record InputOptions(
        Optional<FeatureExtractor> featureExtractor,
        int componentCount,
        double varianceFraction,
        int maxSelectedCount) {

    public static InputOptions of(ParameterValues values) {
        return new InputOptions(
                FeatureExtractor.of(values),
                values.find(InputParameters.PCA).orElse(0),
                values.find(InputParameters.PCA_VARIANCE).orElse(0.0),
                values.find(InputParameters.SELECT_MAX).orElse(0));
    }

    public boolean hasComponents() {
        return componentCount > 0 || varianceFraction > 0;
    }

    /** Whether anything is fitted after the inputs are encoded. */
    public boolean hasReduction() {
        return hasComponents() || maxSelectedCount > 0;
    }

    /** The input count before any reduction. */
    public int getEncodedCount(DatasetShape rawShape) {
        return featureExtractor
                .map(extractor -> extractor.getFeatureCount(rawShape.inputCount()))
                .orElse(rawShape.inputCount());
    }

    /** The input count before selection; an upper bound where it varies between runs. */
    public int getCandidateCount(DatasetShape rawShape) {
        return componentCount > 0
                ? componentCount
                : Math.min(
                        getEncodedCount(rawShape),
                        varianceFraction > 0 ? rawShape.trainingRowCount() : Integer.MAX_VALUE);
    }

    /** The shape after all reductions, with an upper bound on the input count of any run. */
    public DatasetShape computeModelShape(DatasetShape rawShape) {
        return rawShape.withInputCount(
                Math.min(getCandidateCount(rawShape), maxSelectedCount > 0 ? maxSelectedCount : Integer.MAX_VALUE));
    }
}
