package org.plastigrid.model.mlp;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.plastigrid.data.Examples;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.model.mlp.optimizer.RunState;
import org.plastigrid.model.mlp.optimizer.StageTrainer;

/** Groups runs by {@link BatchSignature} and trains each group in SIMD lanes. It is not thread-safe. */
public final class MlpTrainer {
    private final StageTrainer stageTrainer;

    public MlpTrainer(MemoryBudget budget) {
        stageTrainer = new StageTrainer(budget);
    }

    /** Returns one result per request, in order. No result depends on the other requests. */
    public List<TrainingResult> train(List<MlpRequest> requests) {
        return train(
                requests,
                (request, network) -> request.options()
                        .initialisation()
                        .createWeights(network, request.examples().inputs(), request.randomStreams()));
    }

    /** @param initialiser returns a run's initial weights; tests supply fixed ones */
    List<TrainingResult> train(List<MlpRequest> requests, BiFunction<MlpRequest, NetworkSpec, float[]> initialiser) {
        List<RunState> runs = new ArrayList<>();
        Map<BatchSignature, List<RunState>> runsBySignature = new LinkedHashMap<>();
        for (MlpRequest request : requests) {
            Examples examples = request.examples();
            Examples validation = request.validation();
            NetworkSpec network = NetworkSpec.of(
                    request.options().network(),
                    request.datasetShape(),
                    examples.inputs().columns());
            BatchSignature signature = BatchSignature.of(
                    request.options(),
                    network,
                    examples.getRowCount(),
                    validation == null ? 0 : validation.getRowCount());
            RunState run = createRun(request, network, initialiser.apply(request, network));
            runs.add(run);
            runsBySignature.computeIfAbsent(signature, _ -> new ArrayList<>()).add(run);
        }
        runsBySignature.forEach((signature, batchableRuns) -> stageTrainer.trainRuns(
                signature.optimizerType(), batchableRuns, new MlpCostModel(signature, LANE_COUNT)::assignLanes));
        return runs.stream()
                .map(run -> run.createResult(weights -> new MlpModel(run.getNetwork(), weights)))
                .toList();
    }

    private static RunState createRun(MlpRequest request, NetworkSpec network, float[] initialWeights) {
        MlpOptions options = request.options();
        RunState run = new RunState(
                network,
                initialWeights,
                options.optimizer(),
                options.stopping(),
                options.metaplasticity(),
                request.examples(),
                request.validation());
        TrainingRequest.EpochListener listener = request.epochListener();
        if (listener != null) {
            run.setListener((epoch, weights) -> listener.afterEpoch(epoch, () -> new MlpModel(network, weights.get())));
        }
        return run;
    }
}
