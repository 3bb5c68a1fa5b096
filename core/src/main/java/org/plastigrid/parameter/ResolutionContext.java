package org.plastigrid.parameter;

import java.util.List;
import org.plastigrid.data.DatasetShape;

/**
 * The input of a parameter's rules: the data set's shape, the parameters declared before it, and the study's listed
 * values.
 */
public interface ResolutionContext extends ParameterValues {
    /** The model's shape: inputs are counted after feature extraction, PCA and selection. */
    DatasetShape getShape();

    /** The shape before feature extraction, PCA and selection, for the keys that configure those steps. */
    default DatasetShape getRawShape() {
        return getShape();
    }

    /** {@code V1} outside a study, so that the results of a network inside another model do not change. */
    default DefaultsVersion getDefaultsVersion() {
        return DefaultsVersion.V1;
    }

    default DataProfile getProfile() {
        return DataProfile.DEFAULT;
    }

    /** The values that the study lists for a key; empty if it omits the key. */
    <T> List<T> getListedValues(Parameter<T> parameter);
}
