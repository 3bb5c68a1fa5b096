package org.plastigrid.input;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Parses YAML into {@link ConfigNode}s. Its limits are above any real study, and stop an exponential expansion of
 * aliases.
 */
final class YamlReader {
    private static final int MAX_BYTES = 2 << 20;
    private static final int MAX_VALUE_COUNT = 500_000;
    private static final int MAX_DEPTH = 16;
    private static final Set<String> NULLS = Set.of("null", "Null", "NULL", "~");

    /**
     * A non-ASCII space, which YAML reads as content, in the indentation, or after a key's colon, a comma or a bracket.
     */
    private static final Pattern NON_ASCII_SEPARATOR =
            Pattern.compile("^(?:[ -]*+|[^#\"']*?[:,\\[{] *+)([\\p{Zs}&&[^ ]])");

    private final String file;
    private final boolean reportsLines;
    private int valueCount;

    YamlReader(String file, boolean reportsLines) {
        this.file = file;
        this.reportsLines = reportsLines;
    }

    static String readText(Source file) {
        try {
            if (!file.exists() || file.isDirectory()) {
                throw new InputException(file.getLocation(), "no such study file; give the path of a YAML file");
            }
            if (file.getSize() > MAX_BYTES) {
                throw new InputException(
                        file.getLocation(), "a study file holds at most 2 MB; is this the data rather than the study?");
            }
            try (Reader reader = new YamlUnicodeReader(file.open())) {
                StringWriter text = new StringWriter();
                reader.transferTo(text);
                rejectNonAsciiSeparators(text.toString(), file);
                return text.toString();
            }
        } catch (CharacterCodingException e) {
            throw new InputException(file.getLocation(), "is not UTF-8 text; save the study as UTF-8", e);
        } catch (IOException e) {
            throw IoErrors.createReadError(file.getLocation(), e);
        }
    }

    /** Text copied from a web page or a word processor often has no-break spaces, which look like ordinary ones. */
    private static void rejectNonAsciiSeparators(String yaml, Source file) {
        List<String> lines = yaml.lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            Matcher separator = NON_ASCII_SEPARATOR.matcher(lines.get(index));
            if (separator.lookingAt()) {
                int codePoint = separator.group(1).codePointAt(0);
                throw new InputException(
                        file.getLocation() + ":" + (index + 1),
                        String.format(
                                Locale.ROOT,
                                "character %d is a %s (U+%04X), which YAML does not read as a space; replace it with an ordinary space",
                                separator.start(1) + 1,
                                Character.getName(codePoint).toLowerCase(Locale.ROOT),
                                codePoint));
            }
        }
    }

    /** Empty if {@code yaml} has no document. */
    Optional<ConfigNode> readDocument(String yaml, String key) {
        LoadSettings settings = LoadSettings.builder()
                .setMaxAliasesForCollections(MAX_VALUE_COUNT)
                .build();
        try {
            rejectDeepNesting(new Parse(settings).parseString(yaml));
            return new Compose(settings).composeString(yaml).map(root -> convertNode(root, root, key, 0));
        } catch (MarkedYamlEngineException e) {
            throw new InputException(
                    formatLocation(e.getProblemMark()),
                    "not valid YAML: " + e.getProblem().strip() + "; check indentation, brackets and quotes here",
                    e);
        } catch (YamlEngineException e) {
            throw new InputException(file, "not valid YAML: " + e.getMessage(), e);
        }
    }

    /** Composing is recursive, so depth is checked on the flat events first. */
    private void rejectDeepNesting(Iterable<Event> events) {
        int depth = 0;
        for (Event event : events) {
            if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
                throw createDepthError(formatLocation(event.getStartMark()));
            } else if (event instanceof CollectionEndEvent) {
                depth--;
            }
        }
    }

    private ConfigNode convertNode(Node node, Node locationNode, String key, int depth) {
        String location = formatLocation(locationNode.getStartMark());
        if (depth > MAX_DEPTH) {
            throw createDepthError(location);
        }
        if (++valueCount > MAX_VALUE_COUNT) {
            throw new InputException(
                    location, "a study holds at most 500,000 values, with aliases expanded; use {from, to, steps}");
        }
        ConfigNode.Content content = switch (node) {
            case SequenceNode sequence -> {
                List<ConfigNode> items = new ArrayList<>();
                sequence.getValue().forEach(item -> items.add(convertNode(item, item, key, depth + 1)));
                yield new ConfigNode.Sequence(Collections.unmodifiableList(items));
            }
            case MappingNode mapping ->
                new ConfigNode.Mapping(Collections.unmodifiableMap(convertEntries(mapping, key, depth)));
            case ScalarNode scalar ->
                new ConfigNode.Scalar(scalar.getValue(), scalar.isPlain() && NULLS.contains(scalar.getValue()));
            default -> throw new IllegalStateException("unexpected YAML node type " + node.getNodeType());
        };
        return new ConfigNode(location, key, content);
    }

    private Map<String, ConfigNode> convertEntries(MappingNode mapping, String key, int depth) {
        Map<String, ConfigNode> entries = new LinkedHashMap<>();
        Map<String, ConfigNode> merged = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode name)) {
                throw new InputException(
                        formatLocation(entry.getKeyNode().getStartMark()),
                        "a key must be a scalar, not a list or a mapping");
            }
            if (name.getValue().equals("<<")) {
                convertNode(entry.getValueNode(), name, key, depth + 1)
                        .getItems()
                        .forEach(base -> base.getEntries().forEach(merged::putIfAbsent));
                continue;
            }
            String path = ConfigNode.joinKeys(key, name.getValue());
            ConfigNode value = convertNode(entry.getValueNode(), name, path, depth + 1);
            ConfigNode previous = entries.put(name.getValue(), value);
            if (previous != null) {
                throw value.createError(path + " is already set at " + previous.getLocation() + "; keep one of them");
            }
        }
        merged.forEach(entries::putIfAbsent);
        return entries;
    }

    private static InputException createDepthError(String location) {
        return new InputException(location, "a study nests at most " + MAX_DEPTH + " levels deep; flatten this value");
    }

    private String formatLocation(Optional<Mark> mark) {
        return mark.filter(_ -> reportsLines)
                .map(position -> file + ":" + (position.getLine() + 1))
                .orElse(file);
    }
}
