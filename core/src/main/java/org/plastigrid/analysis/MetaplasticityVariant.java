package org.plastigrid.analysis;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.input.Keyed;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.study.Grid;

/** A kind of metaplasticity, as it is pooled. A numeric A is a separate variant, since it changes the mean step and auto does not. */
public enum MetaplasticityVariant implements Keyed {
    GAUSSIAN("gaussian"),
    GAUSSIAN_NUMERIC_A("gaussian_numeric_a"),
    POSTERIOR("posterior"),
    DENSITY("density");

    private final String key;

    MetaplasticityVariant(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    /** Empty for a plain configuration. */
    public static Optional<MetaplasticityVariant> of(Configuration configuration) {
        return configuration
                .find(Metaplasticity.KIND)
                .filter(kind -> Metaplasticity.of(configuration) != Metaplasticity.NONE)
                .map(kind -> configuration.find(Metaplasticity.A).isPresent()
                        ? GAUSSIAN_NUMERIC_A
                        : Keyed.parseKey(MetaplasticityVariant.class, kind));
    }

    /** The index of the configuration that differs from a metaplastic one in nothing else; -1 if there is none. */
    public static long findControlIndex(Configuration configuration, Grid grid) {
        if (of(configuration).isEmpty()) {
            return -1;
        }
        Map<String, Object> plain = new HashMap<>(configuration.values());
        Metaplasticity.PARAMETERS.forEach(key -> plain.remove(key.getName()));
        plain.put(Metaplasticity.KIND.getName(), Metaplasticity.NONE.getKey());
        return grid.indexOf(Configuration.of(plain));
    }

    /** Whether its multipliers do not average 1, so that it acts like another learning rate too. */
    public boolean changesMeanStep() {
        return this == GAUSSIAN_NUMERIC_A || this == POSTERIOR;
    }
}
