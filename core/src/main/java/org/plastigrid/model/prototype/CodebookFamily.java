package org.plastigrid.model.prototype;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.MemoryFootprint;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelArrays;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.parameter.Configuration;

/** A family whose models are {@link Codebook}s. Prototypes occupy the vector lanes, so runs train sequentially. */
abstract class CodebookFamily implements ModelFamily {
    /** One run before training. {@code model} supplies a snapshot of the current model. */
    record TrainingSchedule(TrainingState state, List<TrainingPhase> phases, Supplier<Model> model) {}

    abstract TrainingSchedule createSchedule(TrainingRequest request, KernelMemory memory, double[] multipliers);

    abstract int getUnitCount(Configuration configuration);

    abstract Codebook createCodebook(Configuration configuration, Matrix prototypes, Matrix outputs);

    /** For an unsupervised family: supplies the current codebook, with units labelled from the training rows. */
    final Supplier<Model> createLabelledModelSupplier(TrainingRequest request, TrainingState state) {
        return () -> {
            Matrix prototypes = state.copyPrototypes();
            return createCodebook(
                    request.configuration(),
                    prototypes,
                    UnitLabeler.computeOutputs(
                            state.prototypes(), prototypes, request.examples(), request.datasetShape()));
        };
    }

    @Override
    public Set<Metric> getSpecificMetrics() {
        return Set.of(Metric.QUANTIZATION_ERROR);
    }

    @Override
    public final MemoryFootprint estimateFootprint(Configuration configuration, DatasetShape shape) {
        long modelBytes = (long) Float.BYTES
                * getUnitCount(configuration)
                * (shape.inputCount() + UnitLabeler.getOutputCount(shape));
        // Batch sums in double precision, the kernel's copy and the initial prototypes.
        return new MemoryFootprint(modelBytes, 8 * modelBytes);
    }

    @Override
    public final Trainer newTrainer(MemoryBudget budget) {
        KernelMemory memory = KernelMemory.createAligned();
        return requests ->
                requests.stream().map(request -> trainRun(request, memory)).toList();
    }

    private TrainingResult trainRun(TrainingRequest request, KernelMemory memory) {
        long startNanos = System.nanoTime();
        memory.reset();
        double[] multipliers = MetaplasticityOptions.from(request.configuration())
                .computeMultipliers(request.examples().inputs());
        TrainingSchedule schedule = createSchedule(request, memory, multipliers);
        TrainingRequest.EpochListener listener = request.epochListener();
        TrainingLoop.Result result =
                TrainingLoop.runPhases(schedule.state, schedule.phases, request.randomStreams(), epoch -> {
                    if (listener != null) {
                        listener.afterEpoch(epoch, schedule.model);
                    }
                });
        Model model = result.diverged() ? null : schedule.model.get();
        double seconds = (System.nanoTime() - startNanos) * 1e-9;
        return model == null
                ? TrainingResult.ofDiverged(result.epochCount(), seconds)
                : new TrainingResult(
                        model,
                        StopReason.EPOCHS,
                        result.epochCount(),
                        seconds,
                        Metaplasticity.computeMetrics(multipliers));
    }

    @Override
    public final Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        int unitCount = getUnitCount(configuration);
        int outputCount = UnitLabeler.getOutputCount(shape);
        return createCodebook(
                configuration,
                ModelArrays.requireMatrix(arrays, Codebook.PROTOTYPES, unitCount, shape.inputCount()),
                outputCount == 0
                        ? new Matrix(unitCount, 0)
                        : ModelArrays.requireMatrix(arrays, Codebook.OUTPUTS, unitCount, outputCount));
    }
}
