package org.plastigrid.model.mlp;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.model.mlp.optimizer.OptimizerOptions;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/**
 * What runs must have in common to train in one group: everything that selects kernels or loop bounds. Their data,
 * weights, transfer functions, hyperparameter values and stopping criteria may differ.
 */
record BatchSignature(
        LayerSizes sizes,
        List<Integer> softmaxLayers,
        int rowCount,
        int validationRowCount,
        OptimizerType optimizerType,
        int batchSize,
        int stateCount,
        boolean hasStochasticMomentum,
        boolean hasWeightDecay,
        boolean hasPosteriorWeighting) {

    /**
     * The grid keys that decide a component, directly or through the dimensions of the prepared rows. Keys that matter
     * only at one value, such as a {@code weight_decay} of 0, are omitted, because this serves only estimates.
     */
    static final List<Parameter<?>> PARAMETERS = Stream.concat(
                    InputParameters.ALL.stream(),
                    Stream.<Parameter<?>>of(
                            NetworkParameters.HIDDEN,
                            PreprocessingParameters.MISSING,
                            PreprocessingParameters.VALIDATION,
                            TrainingParameters.TRAINER,
                            TrainingParameters.BATCH_SIZE,
                            Metaplasticity.KIND))
            .toList();

    static BatchSignature of(MlpOptions options, NetworkSpec network, int rowCount, int validationRowCount) {
        OptimizerType type = options.optimizerType();
        OptimizerOptions optimizer = options.optimizer();
        List<Integer> softmaxLayers = new ArrayList<>();
        for (int layer = 0; layer < network.activations().size(); layer++) {
            if (network.activations().get(layer).isSoftmax()) {
                softmaxLayers.add(layer);
            }
        }
        return new BatchSignature(
                network.sizes(),
                softmaxLayers,
                rowCount,
                validationRowCount,
                type,
                Math.min(rowCount, optimizer.batchSize()),
                type.stateCount().applyAsInt(optimizer),
                type.hasTrait(OptimizerType.Trait.STOCHASTIC) && optimizer.hasMomentum(),
                optimizer.hasWeightDecay(),
                options.metaplasticity().isPosterior());
    }

    /** The signature for estimates, which are made before any split exists. */
    static BatchSignature of(MlpOptions options, DatasetShape shape) {
        return of(options, NetworkSpec.of(options.network(), shape, shape.inputCount()), shape.trainingRowCount(), 0);
    }

    boolean isStochastic() {
        return optimizerType.hasTrait(OptimizerType.Trait.STOCHASTIC);
    }

    /** Whether the weights are updated after every row. */
    boolean isOnline() {
        return isStochastic() && batchSize == 1;
    }
}
