package org.plastigrid.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.agent.AgentFamily;
import org.plastigrid.model.mlp.MlpFamily;
import org.plastigrid.model.perceptron.PerceptronFamily;
import org.plastigrid.model.prototype.CompetitiveFamily;
import org.plastigrid.model.prototype.LvqFamily;
import org.plastigrid.model.prototype.SomFamily;
import org.plastigrid.model.rbf.RbfFamily;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** The registry of model families, and through them of every grid key. */
public final class ModelFamilies {
    /** The order defines that of the tables' columns, so add a new family last. */
    private static final List<ModelFamily> ALL = List.of(
            new MlpFamily(),
            new PerceptronFamily(),
            new RbfFamily(),
            new CompetitiveFamily(),
            new SomFamily(),
            new LvqFamily(),
            new AgentFamily());

    public static final Parameter<String> MODEL = Parameter.builder(
                    "model",
                    ValueType.ofChoice(
                            "model", ALL.stream().map(ModelFamily::getName).toList()),
                    "The model family.")
            .withDefault("mlp")
            .build();

    private ModelFamilies() {}

    public static List<ModelFamily> getAll() {
        return ALL;
    }

    public static ModelFamily of(Configuration configuration) {
        return getByName(configuration.get(MODEL));
    }

    static ModelFamily getByName(String name) {
        return ALL.stream()
                .filter(family -> family.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no model family is named " + name));
    }

    /** Returns one declaration of each grid key, in the order of the tables' columns. */
    public static List<Parameter<?>> getParameters() {
        Map<String, Parameter<?>> byName = new LinkedHashMap<>();
        byName.put(MODEL.getName(), MODEL);
        ALL.forEach(family ->
                family.getParameters().forEach(parameter -> byName.putIfAbsent(parameter.getName(), parameter)));
        return List.copyOf(byName.values());
    }

    /** Returns the grid keys with the per-layer ones last, so that they do not fill a list of suggestions. */
    static List<String> getKeys() {
        List<String> keys = new ArrayList<>();
        getParameters().forEach(parameter -> keys.add(parameter.getName()));
        keys.sort(Comparator.comparing(ModelFamilies::isPerLayerKey));
        return keys;
    }

    /** Whether {@code key} ends in a layer number, as {@code activation_2} does. */
    static boolean isPerLayerKey(String key) {
        return Character.isDigit(key.charAt(key.length() - 1));
    }
}
