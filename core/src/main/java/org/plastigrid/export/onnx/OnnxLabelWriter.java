package org.plastigrid.export.onnx;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.preprocess.CategoryEncoding;

/** Maps the strings of one categorical column to level indexes in ONNX, as {@code predict} maps a file's cells. */
final class OnnxLabelWriter {
    private static final int UNKNOWN_LEVEL = -1;

    /** The digit counts are bounded because a runtime's Cast may fail on a number outside the range of a double. */
    private static final String NUMBER_PATTERN =
            "[+-]?([0-9]{1,100}\\.?[0-9]{0,100}|\\.[0-9]{1,100})([eE][+-]?[0-9]{1,2})?";

    private final CategoryEncoding encoding;
    private final Schema.Field field;
    private final MissingValueTokens missingValueTokens;
    private final boolean hasDecimalComma;
    private final Map<String, Integer> levelIndexes = new HashMap<>();

    OnnxLabelWriter(
            CategoryEncoding encoding,
            Schema.Field field,
            MissingValueTokens missingValueTokens,
            boolean hasDecimalComma) {
        this.encoding = encoding;
        this.field = field;
        this.missingValueTokens = missingValueTokens;
        this.hasDecimalComma = hasDecimalComma;
        encoding.levels().forEach(label -> levelIndexes.put(label, levelIndexes.size()));
    }

    /** Adds the nodes that give each string's level index: {@code fill} if it is missing, and -1 if it is unknown. */
    String addLookup(OnnxGraphBuilder graph, String strings) {
        // A verbatim label that the training rows lacked must stay unknown, and not match another label by value.
        List<String> labels = Stream.of(encoding.levels(), missingValueTokens.getTokens(), field.verbatimLabels())
                .flatMap(source -> source.stream())
                .distinct()
                .toList();
        Map<String, Integer> levelsBySpelling = new LinkedHashMap<>();
        Map<Double, Integer> levelsByValue = new LinkedHashMap<>();
        for (String label : labels) {
            for (String spelling : listSpellings(label)) {
                addPaddedSpellings(levelsBySpelling, spelling, resolveLevel(spelling));
            }
            double value = NumberParser.parse(label);
            if (Labels.isInExactIntegerRange(value)) {
                // Adding 0 turns -0 into 0.
                levelsByValue.put(value + 0.0, resolveLevel(Labels.of(value)));
                if (hasDecimalComma) {
                    addPaddedSpellings(levelsBySpelling, label.replace('.', ','), resolveLevel(label));
                }
            }
        }
        if (levelsByValue.isEmpty()) {
            return graph.addLabelEncoder(strings, levelsBySpelling, UNKNOWN_LEVEL);
        }
        int unlistedCode = UNKNOWN_LEVEL - 1;
        String listedLevel = graph.addLabelEncoder(strings, levelsBySpelling, unlistedCode);
        String isUnlisted = graph.addNode("Equal", listedLevel, graph.addIndexes(IntStream.of(unlistedCode)));
        return graph.addNode("Where", isUnlisted, addValueLookup(graph, strings, levelsByValue), listedLevel);
    }

    /** The rule of the table reader, for a cell without surrounding spaces. */
    private int resolveLevel(String text) {
        return missingValueTokens.contains(text) || missingValueTokens.contains(NumberParser.parse(text))
                ? encoding.fill()
                : levelIndexes.getOrDefault(field.resolveLabel(text), UNKNOWN_LEVEL);
    }

    /** pandas keeps the space that follows a delimiter, and the table reader strips it. */
    private static void addPaddedSpellings(Map<String, Integer> levelsBySpelling, String text, int level) {
        for (String padded : List.of(text, " " + text, text + " ", " " + text + " ")) {
            levelsBySpelling.putIfAbsent(padded, level);
        }
    }

    /** The spellings that {@link Labels#of(String)} may normalise to {@code label}, other than those of a number. */
    private static List<String> listSpellings(String label) {
        List<String> spellings = new ArrayList<>(List.of(
                label,
                Normalizer.normalize(label, Normalizer.Form.NFD),
                label.replace(' ', '\u00a0'),
                Labels.isInExactIntegerRange(NumberParser.parse(label)) ? label.replaceFirst("^-", "\u2212") : label));
        if (label.equals("true") || label.equals("false")) {
            for (int upperCaseMask = 1; upperCaseMask < 1 << label.length(); upperCaseMask++) {
                char[] characters = label.toCharArray();
                for (int index = 0; index < characters.length; index++) {
                    if ((upperCaseMask >> index & 1) == 1) {
                        characters[index] = Character.toUpperCase(characters[index]);
                    }
                }
                spellings.add(new String(characters));
            }
        }
        return spellings;
    }

    /** A number has too many spellings to list, so the graph parses it and compares values. */
    private static String addValueLookup(OnnxGraphBuilder graph, String strings, Map<Double, Integer> levelsByValue) {
        String numberStrings = graph.addNode(
                "Where", graph.addRegexMatch(strings, NUMBER_PATTERN), strings, graph.addStrings(List.of("NaN")));
        String matches = graph.addNode(
                "Equal",
                graph.addCast(numberStrings, ElementType.DOUBLE),
                graph.addDoubles(levelsByValue.keySet().stream()
                        .mapToDouble(value -> value)
                        .toArray()));
        // At most one value matches, so the product is its level + 1, or 0.
        float[] offsetLevels = new float[levelsByValue.size()];
        int index = 0;
        for (int level : levelsByValue.values()) {
            offsetLevels[index++] = level - UNKNOWN_LEVEL;
        }
        String offsetLevel = graph.addNode(
                "MatMul",
                graph.addCast(matches, ElementType.FLOAT),
                graph.addFloats(offsetLevels, offsetLevels.length, 1));
        return graph.addNode(
                "Add", graph.addCast(offsetLevel, ElementType.INT64), graph.addIndexes(IntStream.of(UNKNOWN_LEVEL)));
    }
}
