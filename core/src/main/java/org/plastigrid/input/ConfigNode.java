package org.plastigrid.input;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A YAML value with its key and source location, which error messages name. */
public final class ConfigNode {
    /** The three kinds of YAML node. */
    sealed interface Content {}

    /** @param isNull whether {@code text} spells a YAML null, such as {@code ~} without quotes */
    record Scalar(String text, boolean isNull) implements Content {}

    record Sequence(List<ConfigNode> items) implements Content {}

    record Mapping(Map<String, ConfigNode> entries) implements Content {}

    private final String location;
    private final String key;
    private final Content content;

    ConfigNode(String location, String key, Content content) {
        this.location = location;
        this.key = key;
        this.content = content;
    }

    /** Parses one YAML document; {@code file} names it in messages. */
    public static ConfigNode parse(String yaml, String file) {
        return new YamlReader(file, true)
                .readDocument(yaml, "")
                .orElseThrow(() -> new InputException(file, "is empty; a study needs at least a data section"));
    }

    /** Parses the YAML value of one key, such as a command-line option. Messages name no line. */
    public static ConfigNode parseValue(String yaml, String location, String key) {
        return new YamlReader(location, false)
                .readDocument(yaml, key)
                .orElseGet(() -> new ConfigNode(location, key, new Scalar("", false)));
    }

    /**
     * A mapping of values that need no parsing.
     *
     * @param location names the origin of {@code values} in messages
     * @param key the mapping's own key, such as {@code data}; empty for a root
     * @param values each is a map, a list, a node, null, or a scalar whose text is its {@code toString()}
     */
    public static ConfigNode ofMap(Map<String, ? extends @Nullable Object> values, String location, String key) {
        return convertValue(values, location, key);
    }

    private static ConfigNode convertValue(@Nullable Object value, String location, String key) {
        return switch (value) {
            case null -> new ConfigNode(location, key, new Scalar("null", true));
            case ConfigNode node -> node;
            case List<?> items ->
                new ConfigNode(
                        location,
                        key,
                        new Sequence(items.stream()
                                .map(item -> convertValue(item, location, key))
                                .toList()));
            case Map<?, ?> map -> {
                Map<String, ConfigNode> entries = new LinkedHashMap<>();
                map.forEach((name, entry) ->
                        entries.put(name.toString(), convertValue(entry, location, joinKeys(key, name.toString()))));
                yield new ConfigNode(location, key, new Mapping(Collections.unmodifiableMap(entries)));
            }
            default -> new ConfigNode(location, key, new Scalar(value.toString(), false));
        };
    }

    static String joinKeys(String parentKey, String name) {
        return parentKey.isEmpty() ? name : parentKey + "." + name;
    }

    /** Reads the text of a YAML file, within the size limit. */
    public static String readText(Source file) {
        return YamlReader.readText(file);
    }

    /** As in {@code wbcd.yaml:9}. */
    public String getLocation() {
        return location;
    }

    /** As in {@code grid.activation}. */
    public String getKey() {
        return key.isEmpty() ? "the study" : key;
    }

    public InputException createError(String message) {
        return new InputException(location, message);
    }

    public boolean isMapping() {
        return content instanceof Mapping;
    }

    public boolean isList() {
        return content instanceof Sequence;
    }

    /** The items of a list, or a list of this node alone. */
    public List<ConfigNode> getItems() {
        return content instanceof Sequence(List<ConfigNode> items) ? items : List.of(this);
    }

    /** The entries of a mapping, in source order. */
    public Map<String, ConfigNode> getEntries() {
        if (content instanceof Mapping(Map<String, ConfigNode> entries)) {
            return entries;
        }
        throw createError(getKey() + " must hold lines of the form \"key: value\"");
    }

    /** Empty if the key is absent or its value is {@code null} or {@code ~}. */
    public Optional<ConfigNode> find(String name) {
        return Optional.ofNullable(getEntries().get(name))
                .filter(value -> !(value.content instanceof Scalar scalar && scalar.isNull()));
    }

    /** Rejects a mapping that has a key outside {@code names}, and otherwise returns this node. */
    public ConfigNode requireKeysIn(Collection<String> names) {
        getEntries().forEach((name, value) -> {
            if (!names.contains(name)) {
                throw value.createError("unknown key \"%s\" %s; %s"
                        .formatted(
                                name,
                                key.isEmpty() ? "in the study" : "under " + key,
                                InputException.suggestAlternatives(name, names)));
            }
        });
        return this;
    }

    /** Whether this is an empty scalar, as when nothing follows the key. */
    public boolean isBlank() {
        return content instanceof Scalar scalar && scalar.text().isEmpty();
    }

    /** The text of a non-empty scalar. */
    public String getText() {
        if (!(content instanceof Scalar(String text, boolean _))) {
            throw createError(getKey() + " takes a single value");
        }
        if (text.isEmpty()) {
            throw createError(getKey() + " has no value; give one, or remove the key");
        }
        return text;
    }

    /** A scalar with this node's key and location, such as a step of a range. */
    public ConfigNode withText(String text) {
        return new ConfigNode(location, key, new Scalar(text, false));
    }

    public <T> T parseAs(ValueType<T> type) {
        return type.parse(this);
    }
}
