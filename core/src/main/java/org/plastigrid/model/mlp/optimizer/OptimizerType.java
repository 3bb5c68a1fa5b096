package org.plastigrid.model.mlp.optimizer;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Everything that the rest of the program knows about one optimizer. The grid keys' conditions, defaults and reference
 * text are derived from it.
 *
 * @param key the value of {@code trainer} in studies and tables
 * @param defaults the hyperparameters that apply, with their default values
 * @param stateCount the floats that persist between epochs for each weight, including the weight itself
 */
public record OptimizerType(
        String key,
        Map<Hyperparameter, Double> defaults,
        Set<Trait> traits,
        ToIntFunction<OptimizerOptions> stateCount,
        OptimizerCost cost,
        NetworkValidator validator,
        Function<RunGroup, Optimizer> factory) {

    /** The numeric grid keys that apply to some optimizers only. */
    public enum Hyperparameter {
        LEARNING_RATE,
        MOMENTUM
    }

    /** Properties that affect which grid keys apply and how runs are scheduled. */
    public enum Trait {
        /** It updates after each minibatch, in a new row order every epoch. The key {@code batch_size} applies. */
        STOCHASTIC,
        /** An epoch can leave the weights unchanged. The key {@code rejected_steps} applies. */
        REJECTS_STEPS,
        /** Its {@link RunGroup} must hold a single run, with the units in the lanes. */
        SINGLE_RUN
    }

    /** Rejects networks that an optimizer cannot train. */
    public interface NetworkValidator {
        /**
         * Returns the error message, if there is one.
         *
         * @param sizeDescription a clause for the message, such as "hidden 8 has 89 weights"
         */
        Optional<String> findError(long weightCount, boolean usesCrossEntropy, String sizeDescription);
    }

    private static final NetworkValidator ANY_NETWORK = (_, _, _) -> Optional.empty();

    static OptimizerType ofStochastic(
            String key,
            Map<Hyperparameter, Double> defaults,
            OptimizerCost cost,
            Function<OptimizerOptions, StochasticUpdateRule> ruleFactory) {
        return new OptimizerType(
                key,
                defaults,
                Set.of(Trait.STOCHASTIC),
                options -> ruleFactory.apply(options).getStateCount(),
                cost,
                ANY_NETWORK,
                group -> {
                    StochasticUpdateRule rule = ruleFactory.apply(group.getOptions(0));
                    return group.getBatchSize() == 1
                            ? new OnlineOptimizer(group, rule)
                            : new MinibatchOptimizer(group, rule);
                });
    }

    static OptimizerType ofFullBatch(
            String key,
            Map<Hyperparameter, Double> defaults,
            Set<Trait> traits,
            int stateCount,
            OptimizerCost cost,
            Function<RunGroup, Optimizer> factory) {
        return new OptimizerType(key, defaults, traits, _ -> stateCount, cost, ANY_NETWORK, factory);
    }

    OptimizerType withValidator(NetworkValidator networkValidator) {
        return new OptimizerType(key, defaults, traits, stateCount, cost, networkValidator, factory);
    }

    public boolean hasTrait(Trait trait) {
        return traits.contains(trait);
    }
}
