package org.plastigrid.model.prototype;

import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** {@code model: competitive}. */
public final class CompetitiveFamily extends CodebookFamily {
    private static final Parameter<Double> LEARNING_RATE = Parameter.builder(
                    "learning_rate", PrototypeParameters.RATE, "The initial rate, which decays linearly to 0.")
            .withDefault(0.1)
            .build();

    private static final List<Parameter<?>> PARAMETERS = PrototypeParameters.addCommonParameters(List.of(
            PrototypeParameters.PROTOTYPES, PrototypeParameters.STEPS, PrototypeParameters.EPOCHS, LEARNING_RATE));

    @Override
    public String getName() {
        return "competitive";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task != Task.NAVIGATION;
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return PARAMETERS;
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        PrototypeCostModel costModel = new PrototypeCostModel(shape, laneCount, getUnitCount(configuration));
        return costModel.estimateScoringSeconds()
                + costModel.estimateWinnerUpdateSeconds(
                        (double) PrototypeParameters.getStepCount(configuration, shape.trainingRowCount()));
    }

    @Override
    TrainingSchedule createSchedule(TrainingRequest request, KernelMemory memory, double[] multipliers) {
        Configuration configuration = request.configuration();
        Examples examples = request.examples();
        TrainingState state = TrainingState.from(
                PrototypeInitializers.sampleRows(examples.inputs(), getUnitCount(configuration)),
                memory,
                examples,
                multipliers);
        TrainingPhase phase = new CompetitivePhase(
                state,
                PrototypeParameters.getStepCount(configuration, examples.getRowCount()),
                configuration.get(LEARNING_RATE));
        return new TrainingSchedule(state, List.of(phase), createLabelledModelSupplier(request, state));
    }

    @Override
    int getUnitCount(Configuration configuration) {
        return configuration.get(PrototypeParameters.PROTOTYPES);
    }

    @Override
    Codebook createCodebook(Configuration configuration, Matrix prototypes, Matrix outputs) {
        return new Codebook(prototypes, outputs, null, false);
    }
}
