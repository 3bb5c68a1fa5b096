package org.plastigrid.preprocess;

import java.util.List;
import org.plastigrid.data.Matrix;

/** Maps the encoded inputs to fewer inputs. It is fitted on a run's training rows. */
public sealed interface DimensionReduction permits PcaProjection, FeatureSelection {
    Matrix transform(Matrix inputs);

    /** The number of output columns. */
    int getWidth();

    /** The names of the output columns, given those of the input columns. */
    List<String> getOutputNames(List<String> inputNames);
}
