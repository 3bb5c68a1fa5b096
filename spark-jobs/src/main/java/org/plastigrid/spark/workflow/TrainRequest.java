package org.plastigrid.spark.workflow;

import org.jspecify.annotations.Nullable;

/**
 * What {@link StudyWorkflow#train} trains.
 *
 * @param datasetName null if the study has one data set, or if {@code configIdPrefix} identifies the configuration
 * @param configIdPrefix null for the best configuration
 * @param seed with {@code fold}, the stored run to replay; null for a fit on all rows
 * @param recordsCurve whether a replay records its learning curve
 */
public record TrainRequest(
        @Nullable String datasetName,
        @Nullable String configIdPrefix,
        @Nullable Long seed,
        int fold,
        boolean recordsCurve) {}
