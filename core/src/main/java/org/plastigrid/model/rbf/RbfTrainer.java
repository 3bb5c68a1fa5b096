package org.plastigrid.model.rbf;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.Model;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.MlpRequest;
import org.plastigrid.model.mlp.MlpTrainer;
import org.plastigrid.model.prototype.CompetitivePhase;
import org.plastigrid.model.prototype.PrototypeInitializers;
import org.plastigrid.model.prototype.PrototypeParameters;
import org.plastigrid.model.prototype.TrainingLoop;
import org.plastigrid.model.prototype.TrainingPhase;
import org.plastigrid.model.prototype.TrainingState;
import org.plastigrid.parameter.Configuration;

/** Trains each run's hidden layer, and then fits the output layers of many runs together with the MLP trainer. */
final class RbfTrainer implements Trainer {
    /** Limits the activations that are in memory until their output layers are trained. */
    static final long MAX_PENDING_FLOAT_COUNT = 8 << 20;

    /** @param outputRequest null if the centres diverged */
    private record PendingRun(
            RbfLayer hiddenLayer, @Nullable MlpRequest outputRequest, Map<Metric, Double> metrics, double seconds) {}

    private final KernelMemory memory = KernelMemory.createSmall();
    private final MlpTrainer outputTrainer;

    RbfTrainer(MemoryBudget budget) {
        outputTrainer = new MlpTrainer(budget);
    }

    @Override
    public List<TrainingResult> train(List<TrainingRequest> requests) {
        List<TrainingResult> results = new ArrayList<>();
        for (Iterator<TrainingRequest> remaining = requests.iterator(); remaining.hasNext(); ) {
            List<PendingRun> group = new ArrayList<>();
            for (long floatCount = 0; floatCount < MAX_PENDING_FLOAT_COUNT && remaining.hasNext(); ) {
                TrainingRequest request = remaining.next();
                group.add(trainHiddenLayer(request));
                floatCount += (long) request.examples().getRowCount()
                        * request.configuration().get(PrototypeParameters.PROTOTYPES);
            }
            Iterator<TrainingResult> outputs = outputTrainer
                    .train(group.stream()
                            .map(PendingRun::outputRequest)
                            .filter(Objects::nonNull)
                            .toList())
                    .iterator();
            for (PendingRun run : group) {
                results.add(
                        run.outputRequest == null
                                ? TrainingResult.ofDiverged(0, run.seconds)
                                : combineLayers(run, outputs.next()));
            }
        }
        return results;
    }

    private PendingRun trainHiddenLayer(TrainingRequest request) {
        long startNanos = System.nanoTime();
        Configuration configuration = request.configuration();
        Examples examples = request.examples();
        MetaplasticityOptions metaplasticity = MetaplasticityOptions.from(configuration);
        double[] multipliers = metaplasticity.computeMultipliers(examples.inputs());
        memory.reset();
        TrainingState state = TrainingState.from(
                PrototypeInitializers.sampleRows(examples.inputs(), configuration.get(PrototypeParameters.PROTOTYPES)),
                memory,
                examples,
                multipliers);
        List<TrainingPhase> phases = configuration.find(RbfParameters.CENTRE_RATE).stream()
                .<TrainingPhase>map(rate -> new CompetitivePhase(state, configuration.get(RbfParameters.STEPS), rate))
                .toList();
        boolean diverged = TrainingLoop.runPhases(state, phases, request.randomStreams(), _ -> {})
                .diverged();
        RbfLayer hiddenLayer = RbfLayer.from(state, configuration.get(RbfParameters.SPREAD));
        return new PendingRun(
                hiddenLayer,
                diverged ? null : createOutputRequest(request, state, hiddenLayer),
                metaplasticity.isPosterior() ? Map.of() : Metaplasticity.computeMetrics(multipliers),
                (System.nanoTime() - startNanos) * 1e-9);
    }

    private static MlpRequest createOutputRequest(TrainingRequest request, TrainingState state, RbfLayer hiddenLayer) {
        float[] weights = new float[state.rowWeights().length];
        for (int row = 0; row < weights.length; row++) {
            weights[row] = (float) state.rowWeights()[row];
        }
        Examples validation = request.validation();
        TrainingRequest.EpochListener listener = request.epochListener();
        return new MlpRequest(
                RbfParameters.getOutputLayerOptions(request.configuration()),
                RbfParameters.getOutputLayerShape(
                        request.datasetShape(), hiddenLayer.centres().rows()),
                request.randomStreams(),
                hiddenLayer.computeActivations(request.examples(), weights),
                validation == null ? null : hiddenLayer.computeActivations(validation, validation.weights()),
                listener == null
                        ? null
                        : (epoch, output) -> listener.afterEpoch(epoch, () -> new RbfModel(hiddenLayer, output.get())));
    }

    private static TrainingResult combineLayers(PendingRun run, TrainingResult output) {
        Model outputLayer = output.model();
        return new TrainingResult(
                outputLayer == null ? null : new RbfModel(run.hiddenLayer, outputLayer),
                output.stopReason(),
                output.epochCount(),
                run.seconds + output.seconds(),
                outputLayer == null || run.metrics.isEmpty() ? output.metrics() : run.metrics);
    }
}
