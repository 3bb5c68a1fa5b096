package org.plastigrid.study;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;

/** One parsed entry under {@code grid}. Its keys and value types are validated; defaults and conditions need the data. */
final class GridSpec {
    private final String location;
    private final DefaultsVersion defaultsVersion;
    private final Map<String, ConfigNode> nodesByKey;
    private final List<ModelFamily> families = new ArrayList<>();
    private final IdentityHashMap<Parameter<?>, List<?>> valuesByParameter = new IdentityHashMap<>();

    private GridSpec(String location, Map<String, ConfigNode> nodesByKey, DefaultsVersion defaultsVersion) {
        this.defaultsVersion = defaultsVersion;
        this.location = location;
        this.nodesByKey = nodesByKey;
        parseValues(ModelFamilies.MODEL);
        List<Optional<String>> models = getValues(ModelFamilies.MODEL);
        if (models.isEmpty()) {
            families.add(ModelFamilies.getByName(ModelFamilies.MODEL.getDefaultText()));
        }
        models.forEach(model -> families.add(ModelFamilies.getByName(model.orElseThrow())));
        families.forEach(family -> family.getParameters().forEach(this::parseValues));
    }

    /** Creates the grid of a study without a {@code grid} section: one configuration, with every default. */
    static GridSpec createDefault(String fileName, DefaultsVersion defaultsVersion) {
        return new GridSpec(fileName, Map.of(), defaultsVersion);
    }

    static List<GridSpec> from(ConfigNode grids, DefaultsVersion defaultsVersion) {
        if (grids.getItems().isEmpty()) {
            throw createEmptyGridError(grids);
        }
        List<GridSpec> specs = new ArrayList<>();
        for (ConfigNode grid : grids.getItems()) {
            if (grid.isBlank() || grid.getEntries().isEmpty()) {
                throw createEmptyGridError(grid);
            }
            specs.add(new GridSpec(
                    grid.getLocation(),
                    grid.requireKeysIn(ModelFamilies.getKeys()).getEntries(),
                    defaultsVersion));
        }
        return specs;
    }

    private static InputException createEmptyGridError(ConfigNode grid) {
        return grid.createError(
                "grid is empty; list a key such as \"hidden: [4, 8]\", or remove grid for the defaults");
    }

    private <T> void parseValues(Parameter<T> parameter) {
        ConfigNode node = nodesByKey.get(parameter.getName());
        if (node == null) {
            return;
        }
        if (node.getItems().isEmpty()) {
            throw node.createError(node.getKey() + " is an empty list, so the grid is empty; list at least one value");
        }
        boolean isInteger = parameter.getType().columnType() != Double.class;
        valuesByParameter.put(
                parameter,
                node.getItems().stream()
                        .flatMap(item ->
                                (item.isMapping() ? NumberRange.expandRange(item, isInteger) : List.of(item)).stream())
                        .map(item -> parameter.parse(parameter.acceptsNestedLists() ? joinItems(item) : item))
                        .distinct()
                        .toList());
    }

    private ConfigNode joinItems(ConfigNode value) {
        if (defaultsVersion == DefaultsVersion.V1) {
            // Stored studies of this version were trained with "10 5" read as 105.
            return value.withText(value.getText().replace(" ", ""));
        }
        return value.withText(value.getItems().stream().map(ConfigNode::getText).collect(Collectors.joining(" ")));
    }

    DefaultsVersion getDefaultsVersion() {
        return defaultsVersion;
    }

    List<ModelFamily> getFamilies() {
        return families;
    }

    @SuppressWarnings("unchecked")
    <T> List<Optional<T>> getValues(Parameter<T> parameter) {
        return (List<Optional<T>>) valuesByParameter.getOrDefault(parameter, List.of());
    }

    /** Returns the location of the key, or of the grid if the study does not set the key. */
    String getKeyLocation(Parameter<?> parameter) {
        ConfigNode node = nodesByKey.get(parameter.getName());
        return node == null ? location : node.getLocation();
    }

    String getLocation() {
        return location;
    }

    Set<String> getKeys() {
        return nodesByKey.keySet();
    }

    /** Rejects a key that has no effect, since its author would otherwise not notice the mistake. */
    void requireAllKeysApplied(Set<String> appliedKeys) {
        nodesByKey.forEach((key, node) -> {
            if (!appliedKeys.contains(key)) {
                throw node.createError("%s applies to no configuration of this grid: it applies when %s; remove it"
                        .formatted(node.getKey(), describeCondition(key)));
            }
        });
    }

    private String describeCondition(String key) {
        List<String> familyNames = new ArrayList<>();
        for (ModelFamily family : ModelFamilies.getAll()) {
            for (Parameter<?> parameter : family.getParameters()) {
                if (parameter.getName().equals(key)) {
                    if (families.contains(family)) {
                        return parameter.getConditionText();
                    }
                    familyNames.add(family.getName());
                }
            }
        }
        return "model is " + String.join(" or ", familyNames);
    }
}
