package org.plastigrid.training;

import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Split;
import org.plastigrid.evaluation.EvaluationSet;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.PreparedData;

/**
 * The preprocessed rows of one {@link SplitKey}, ready to train on and to score.
 *
 * @param shape with the input count after preprocessing
 * @param training the training rows without the validation rows
 */
public record PreparedSplit(
        DatasetShape shape,
        RandomStreams randomStreams,
        PreparedData data,
        EvaluationSet training,
        EvaluationSet test,
        @Nullable EvaluationSet external) {
    /** The heap that one column's encoding retains. */
    public static final int BYTES_PER_ENCODING = 64;

    private static final int OVERHEAD_BYTES = 1024;

    /** @param dataset the protocol's, with any features extracted */
    static PreparedSplit of(
            Protocol protocol, Dataset dataset, PreparedData data, RandomStreams randomStreams, Split split) {
        Matrix inputs = data.examples().inputs();
        return new PreparedSplit(
                protocol.getShape().withInputCount(inputs.columns()),
                randomStreams,
                data,
                new EvaluationSet(dataset, data, data.split().training(), inputs),
                new EvaluationSet(dataset, data, split.test()),
                protocol.hasExternalSet() ? new EvaluationSet(dataset, data, protocol.getExternalRows()) : null);
    }

    public TrainingRequest createRequest(
            Configuration configuration, TrainingRequest.@Nullable EpochListener listener) {
        return new TrainingRequest(configuration, shape, randomStreams, data.examples(), data.validation(), listener);
    }

    /** Estimates the retained heap. For wide tables with few rows, the fitted preprocessing exceeds the rows. */
    public long estimateBytes() {
        long bytesPerRow =
                training.estimateBytes() / Math.max(1, training.getInputs().rows());
        long validationBytes = bytesPerRow * data.split().test().length;
        return OVERHEAD_BYTES
                + training.estimateBytes()
                + validationBytes
                + test.estimateBytes()
                + (external == null ? 0 : external.estimateBytes())
                + (long) BYTES_PER_ENCODING * data.preprocessing().encodings().size()
                + PreprocessingCache.estimateBytes(data.preprocessing().reductions());
    }
}
