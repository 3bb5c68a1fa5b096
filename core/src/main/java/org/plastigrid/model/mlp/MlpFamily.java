package org.plastigrid.model.mlp;

import java.util.List;
import java.util.Map;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.MemoryFootprint;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.Trainer;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.PreprocessingParameters;

/** {@code model: mlp}. */
public final class MlpFamily implements ModelFamily {

    @Override
    public String getName() {
        return "mlp";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task.hasTarget();
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return MlpParameters.ALL;
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        return MlpCostModel.estimateSeconds(
                MlpOptions.from(configuration),
                shape,
                batchableRunCount,
                laneCount,
                configuration.get(PreprocessingParameters.VALIDATION));
    }

    @Override
    public MemoryFootprint estimateFootprint(Configuration configuration, DatasetShape shape) {
        return MlpCostModel.estimateFootprint(MlpOptions.from(configuration), shape);
    }

    /** Runs of different {@code epochs} do share a group, but only until the shorter one ends. */
    @Override
    public boolean isBatchableAcross(String key) {
        return !key.equals(TrainingParameters.EPOCHS.getName())
                && BatchSignature.PARAMETERS.stream()
                        .noneMatch(parameter -> parameter.getName().equals(key));
    }

    @Override
    public Trainer newTrainer(MemoryBudget budget) {
        MlpTrainer trainer = new MlpTrainer(budget);
        return requests -> trainer.train(MlpRequest.fromAll(requests, MlpOptions::from));
    }

    @Override
    public Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        return MlpModel.restore(NetworkParameters.parseNetwork(configuration), shape, arrays);
    }
}
