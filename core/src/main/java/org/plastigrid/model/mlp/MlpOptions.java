package org.plastigrid.model.mlp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.mlp.network.Activation;
import org.plastigrid.model.mlp.network.Initialisation;
import org.plastigrid.model.mlp.network.NetworkOptions;
import org.plastigrid.model.mlp.optimizer.OptimizerOptions;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.model.mlp.optimizer.Sgd;
import org.plastigrid.model.mlp.optimizer.StoppingOptions;
import org.plastigrid.parameter.ParameterValues;

/** Everything that configures the training of one network. Other model families create it without grid keys. */
public record MlpOptions(
        NetworkOptions network,
        Initialisation initialisation,
        OptimizerType optimizerType,
        OptimizerOptions optimizer,
        StoppingOptions stopping,
        MetaplasticityOptions metaplasticity) {

    /** Parses a configuration of {@code model: mlp}. */
    static MlpOptions from(ParameterValues values) {
        return from(values, NetworkParameters.parseNetwork(values));
    }

    /** Parses the keys of {@link MlpParameters#declareOutputLayer}, for a network with no hidden layer. */
    public static MlpOptions fromOutputLayer(ParameterValues values) {
        return from(values, NetworkParameters.parseOutputLayer(values));
    }

    private static MlpOptions from(ParameterValues values, NetworkOptions network) {
        return new MlpOptions(
                network,
                values.get(TrainingParameters.INIT, Initialisation.class),
                TrainingParameters.getOptimizerType(values),
                TrainingParameters.parseOptimizerOptions(values),
                TrainingParameters.parseStoppingOptions(values),
                MetaplasticityOptions.from(values));
    }

    /** Plain online SGD from Glorot weights, with tansig in the hidden layers and no early stopping. */
    public static MlpOptions ofSgd(
            List<Integer> hiddenSizes, TransferFunction output, double learningRate, int epochCount) {
        List<Activation> activations = new ArrayList<>(
                Collections.nCopies(hiddenSizes.size(), Activation.of(TransferFunctions.getByName("tansig"))));
        activations.add(Activation.ofUnitRange(output));
        return new MlpOptions(
                new NetworkOptions(List.copyOf(hiddenSizes), List.copyOf(activations), 1),
                Initialisation.GLOROT,
                Sgd.TYPE,
                new OptimizerOptions(1, learningRate, 0, 0),
                StoppingOptions.ofEpochs(epochCount),
                MetaplasticityOptions.NONE);
    }

    public MlpOptions withMetaplasticity(MetaplasticityOptions replacement) {
        return new MlpOptions(network, initialisation, optimizerType, optimizer, stopping, replacement);
    }
}
