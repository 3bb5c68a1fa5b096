package org.plastigrid.spark.workflow;

import org.plastigrid.export.SavedModel;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;

/**
 * The result of {@link StudyWorkflow#train}.
 *
 * @param isFinalFit whether it was fitted on all rows; otherwise it is a stored run's replay
 */
public record TrainedModel(Plan plan, Experiment experiment, String configId, Replay replay, boolean isFinalFit) {
    public SavedModel toSavedModel() {
        return SavedModel.of(plan, experiment, replay, isFinalFit);
    }
}
