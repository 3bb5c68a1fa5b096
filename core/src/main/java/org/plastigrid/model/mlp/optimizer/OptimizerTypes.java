package org.plastigrid.model.mlp.optimizer;

import java.util.List;

/** The registry of optimizers. */
public final class OptimizerTypes {
    /** In the order of messages and of the reference page. */
    public static final List<OptimizerType> ALL = List.of(
            Sgd.TYPE,
            Adam.TYPE,
            GradientDescent.PLAIN,
            GradientDescent.WITH_MOMENTUM,
            GradientDescent.ADAPTIVE,
            GradientDescent.ADAPTIVE_WITH_MOMENTUM,
            Rprop.TYPE,
            ScaledConjugateGradient.TYPE,
            LevenbergMarquardt.TYPE);

    private OptimizerTypes() {}

    public static OptimizerType getByKey(String key) {
        for (OptimizerType type : ALL) {
            if (type.key().equals(key)) {
                return type;
            }
        }
        throw new IllegalArgumentException("no optimizer has the key \"" + key + "\"");
    }
}
