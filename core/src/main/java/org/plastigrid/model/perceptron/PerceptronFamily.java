package org.plastigrid.model.perceptron;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.MlpCostModel;
import org.plastigrid.model.mlp.MlpModel;
import org.plastigrid.model.mlp.MlpOptions;
import org.plastigrid.model.mlp.MlpRequest;
import org.plastigrid.model.mlp.MlpTrainer;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** {@code model: perceptron}. The delta rule is SGD with no hidden layer, so {@link MlpTrainer} trains it. */
public final class PerceptronFamily implements ModelFamily {
    @Override
    public String getName() {
        return "perceptron";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task.hasTarget();
    }

    @Override
    public Set<Metric> getSpecificMetrics() {
        return Set.of(Metric.CORRECTIONS);
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return PerceptronParameters.ALL;
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        if (usesDeltaRule(configuration)) {
            return MlpCostModel.estimateSeconds(toMlpOptions(configuration), shape, batchableRunCount, laneCount, 0);
        }
        double secondsPerRow = 5e-9 + ThresholdModel.countUnits(shape) * (3e-9 + 4e-10 * shape.inputCount());
        return 5e-5
                + secondsPerRow
                        * shape.trainingRowCount()
                        * (2 + configuration.find(PerceptronParameters.EPOCHS).orElse(1));
    }

    @Override
    public Trainer newTrainer(MemoryBudget budget) {
        MlpTrainer mlpTrainer = new MlpTrainer(budget);
        return requests -> {
            List<TrainingRequest> deltaRequests = requests.stream()
                    .filter(request -> usesDeltaRule(request.configuration()))
                    .toList();
            Iterator<TrainingResult> deltaResults = mlpTrainer
                    .train(MlpRequest.fromAll(deltaRequests, PerceptronFamily::toMlpOptions))
                    .iterator();
            List<TrainingResult> results = new ArrayList<>();
            for (TrainingRequest request : requests) {
                results.add(
                        usesDeltaRule(request.configuration())
                                ? deltaResults.next()
                                : new ThresholdTrainer(request).train());
            }
            return results;
        };
    }

    @Override
    public Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        return usesDeltaRule(configuration)
                ? MlpModel.restoreDefaultOutputLayer(configuration, shape, arrays)
                : ThresholdModel.restore(shape, arrays);
    }

    private static boolean usesDeltaRule(Configuration configuration) {
        return PerceptronParameters.getRule(configuration) == PerceptronParameters.Rule.DELTA;
    }

    private static MlpOptions toMlpOptions(Configuration configuration) {
        return MlpOptions.ofSgd(
                        List.of(),
                        TransferFunctions.getByName(configuration.get(PerceptronParameters.OUTPUT)),
                        configuration.get(PerceptronParameters.LEARNING_RATE),
                        configuration.get(PerceptronParameters.EPOCHS))
                .withMetaplasticity(MetaplasticityOptions.from(configuration));
    }
}
