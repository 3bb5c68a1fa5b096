package org.plastigrid.model.rbf;

import java.util.List;
import java.util.Map;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.input.InputException;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.MemoryFootprint;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelArrays;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.mlp.MlpCostModel;
import org.plastigrid.model.mlp.MlpModel;
import org.plastigrid.model.prototype.PrototypeCostModel;
import org.plastigrid.model.prototype.PrototypeParameters;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.PreprocessingParameters;

/** {@code model: rbf}: Gaussian units on competitively learned centres, followed by a trained output layer. */
public final class RbfFamily implements ModelFamily {
    @Override
    public String getName() {
        return "rbf";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task.hasTarget();
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return RbfParameters.ALL;
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        int unitCount = configuration.get(PrototypeParameters.PROTOTYPES);
        PrototypeCostModel costModel = new PrototypeCostModel(shape, laneCount, unitCount);
        return costModel.estimateScoringSeconds()
                + costModel.estimateWinnerUpdateSeconds(configuration.get(RbfParameters.STEPS))
                + MlpCostModel.estimateSeconds(
                        RbfParameters.getOutputLayerOptions(configuration),
                        RbfParameters.getOutputLayerShape(shape, unitCount),
                        batchableRunCount,
                        laneCount,
                        configuration.get(PreprocessingParameters.VALIDATION));
    }

    @Override
    public MemoryFootprint estimateFootprint(Configuration configuration, DatasetShape shape) {
        int unitCount = configuration.get(PrototypeParameters.PROTOTYPES);
        MemoryFootprint output = MlpCostModel.estimateFootprint(
                RbfParameters.getOutputLayerOptions(configuration),
                RbfParameters.getOutputLayerShape(shape, unitCount));
        long centreBytes = Float.BYTES * (shape.inputCount() + 1L) * unitCount;
        long activationBytes =
                Float.BYTES * (RbfTrainer.MAX_PENDING_FLOAT_COUNT + (long) shape.trainingRowCount() * unitCount);
        return new MemoryFootprint(
                centreBytes + output.bytesPerRun(), 3 * centreBytes + activationBytes + output.workingBytes());
    }

    @Override
    public Trainer newTrainer(MemoryBudget budget) {
        return new RbfTrainer(budget);
    }

    @Override
    public Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        int unitCount = configuration.get(PrototypeParameters.PROTOTYPES);
        Matrix widths = ModelArrays.requireMatrix(arrays, RbfModel.WIDTHS, unitCount, 1);
        for (float width : widths.values()) {
            if (!(width > 0)) {
                throw new InputException("arrays.widths contains " + width + ", but each width must be above 0");
            }
        }
        return new RbfModel(
                new RbfLayer(
                        ModelArrays.requireMatrix(arrays, RbfModel.CENTRES, unitCount, shape.inputCount()), widths),
                MlpModel.restoreOutputLayer(
                        configuration, RbfParameters.getOutputLayerShape(shape, unitCount), arrays));
    }
}
