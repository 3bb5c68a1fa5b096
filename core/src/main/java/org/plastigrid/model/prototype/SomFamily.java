package org.plastigrid.model.prototype;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.Lattice;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** {@code model: som}, Kohonen's self-organising map. */
public final class SomFamily extends CodebookFamily {
    @Override
    public String getName() {
        return "som";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task != Task.NAVIGATION;
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return SomParameters.ALL;
    }

    @Override
    public Set<Metric> getSpecificMetrics() {
        return Set.of(Metric.QUANTIZATION_ERROR, Metric.TOPOGRAPHIC_ERROR);
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        int rowCount = shape.trainingRowCount();
        int unitCount = getUnitCount(configuration);
        PrototypeCostModel costModel = new PrototypeCostModel(shape, laneCount, unitCount);
        double stepCount = (double) PrototypeParameters.getStepCount(configuration, rowCount)
                + configuration.get(SomParameters.FINE_STEPS);
        boolean gaussian = SomParameters.isGaussian(configuration);
        double initializationSeconds = usesPcaInitialization(configuration)
                ? 1.5e-9
                        * PrincipalPlane.ITERATION_COUNT
                        * Math.min(rowCount, PrincipalPlane.MAX_ROW_COUNT)
                        * (5 + shape.inputCount())
                : 0;
        double trainingSeconds = SomParameters.isOnline(configuration)
                ? costModel.estimateNeighbourhoodUpdateSeconds(stepCount, gaussian)
                : costModel.estimateWinnerUpdateSeconds(Math.max(stepCount, rowCount))
                        + costModel.estimateNeighbourhoodUpdateSeconds(
                                stepCount * unitCount / (rowCount + unitCount), gaussian);
        return initializationSeconds + trainingSeconds + costModel.estimateScoringSeconds();
    }

    @Override
    TrainingSchedule createSchedule(TrainingRequest request, KernelMemory memory, double[] multipliers) {
        Configuration configuration = request.configuration();
        Matrix inputs = request.examples().inputs();
        Lattice lattice = SomParameters.createLattice(configuration);
        Matrix initialPrototypes = usesPcaInitialization(configuration)
                ? PrototypeInitializers.spanPrincipalPlane(inputs, lattice)
                : PrototypeInitializers.sampleRows(inputs, lattice.getUnitCount());
        TrainingState state = TrainingState.from(initialPrototypes, memory, request.examples(), multipliers);
        PhaseFactory factory = new PhaseFactory(
                configuration, state, new Neighbourhood(state, lattice, SomParameters.isGaussian(configuration)));
        List<TrainingPhase> phases = new ArrayList<>();
        phases.add(factory.createPhase(
                PrototypeParameters.getStepCount(configuration, inputs.rows()),
                SomParameters.LEARNING_RATE,
                SomParameters.RADIUS));
        if (SomParameters.hasFinePhase(configuration)) {
            phases.add(factory.createPhase(
                    configuration.get(SomParameters.FINE_STEPS), SomParameters.FINE_RATE, SomParameters.FINE_RADIUS));
        }
        return new TrainingSchedule(state, phases, createLabelledModelSupplier(request, state));
    }

    private record PhaseFactory(Configuration configuration, TrainingState state, Neighbourhood neighbourhood) {
        TrainingPhase createPhase(long stepCount, Parameter<Double> rate, Parameter<Double> radius) {
            return SomParameters.isOnline(configuration)
                    ? new OnlineSomPhase(
                            state, neighbourhood, stepCount, configuration.get(rate), configuration.get(radius))
                    : new BatchSomPhase(state, neighbourhood, stepCount, configuration.get(radius));
        }
    }

    private static boolean usesPcaInitialization(Configuration configuration) {
        return configuration.get(SomParameters.START).equals("pca");
    }

    @Override
    int getUnitCount(Configuration configuration) {
        return SomParameters.createLattice(configuration).getUnitCount();
    }

    @Override
    Codebook createCodebook(Configuration configuration, Matrix prototypes, Matrix outputs) {
        return new Codebook(prototypes, outputs, SomParameters.createLattice(configuration), false);
    }
}
