package org.plastigrid.data.read;

import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.ValueType;

/**
 * The options for reading a data file. The reader detects or defaults an empty one.
 *
 * @param delimiter a space means runs of spaces and tabs
 * @param variables the MAT-file variables that hold the table, or its inputs and its targets
 * @param transpose whether each column of the file is a sample
 * @param missingValues missing-value tokens in addition to the default ones; an empty list disables the default ones
 * @param missingValuesByColumn replaces {@code missingValues} in some columns; a key is a name, position or range in the
 *     training file
 * @param nonNumericMissing whether text in a numeric column is a missing value, rather than an error
 */
public record ReadOptions(
        Optional<String> format,
        Optional<Character> delimiter,
        Optional<Character> decimal,
        Optional<Boolean> header,
        Optional<Charset> encoding,
        Optional<String> sheet,
        Optional<List<String>> variables,
        Optional<Boolean> transpose,
        Optional<List<String>> missingValues,
        Map<String, List<String>> missingValuesByColumn,
        Optional<Boolean> nonNumericMissing) {

    /** In a {@code missing_values} mapping, the key of all columns without an entry. */
    private static final String OTHER_COLUMNS = "other_columns";

    public static final List<String> KEYS = List.of(
            "format",
            "delimiter",
            "decimal",
            "header",
            "encoding",
            "sheet",
            "variables",
            "transpose",
            "missing_values",
            "non_numeric");

    public static final ReadOptions NONE = fromMap(Map.of(), "defaults");

    /** Reads {@link #KEYS} from a mapping that may have other keys too. */
    public static ReadOptions from(ConfigNode data) {
        Optional<ConfigNode> missing = data.find("missing_values");
        Map<String, List<String>> byColumn = new LinkedHashMap<>();
        missing.filter(ConfigNode::isMapping)
                .ifPresent(mapping ->
                        mapping.getEntries().forEach((column, tokens) -> byColumn.put(column, parseTokens(tokens))));
        Optional<List<String>> otherColumns = missing.filter(value -> !value.isMapping())
                .map(ReadOptions::parseTokens)
                .or(() -> Optional.ofNullable(byColumn.remove(OTHER_COLUMNS)));
        return new ReadOptions(
                data.find("format").map(value -> value.parseAs(ValueType.ofChoice("format", DataFormats.FORMAT_NAMES))),
                data.find("delimiter").map(ReadOptions::parseDelimiter),
                data.find("decimal").map(ReadOptions::parseDecimal),
                data.find("header").map(value -> value.parseAs(ValueType.ofBoolean())),
                data.find("encoding").map(ReadOptions::parseEncoding),
                data.find("sheet").map(ConfigNode::getText),
                data.find("variables")
                        .map(names -> names.getItems().stream()
                                .map(ConfigNode::getText)
                                .toList()),
                data.find("transpose").map(value -> value.parseAs(ValueType.ofBoolean())),
                otherColumns,
                Collections.unmodifiableMap(byColumn),
                data.find("non_numeric")
                        .map(value -> value.parseAs(ValueType.ofChoice("non_numeric", List.of("refuse", "missing"))))
                        .map("missing"::equals));
    }

    /**
     * The inverse of {@link #toMap}. Rejects an unknown key.
     *
     * @param source names the origin of {@code keys} in error messages
     */
    public static ReadOptions fromMap(Map<String, ?> keys, String source) {
        return from(ConfigNode.ofMap(keys, source, "").requireKeysIn(KEYS));
    }

    /** The options that are set, by study key. The values are strings, booleans, lists and maps, as in JSON. */
    public Map<String, Object> toMap() {
        Map<String, Object> keys = new LinkedHashMap<>();
        format.ifPresent(value -> keys.put("format", value));
        delimiter.ifPresent(value -> keys.put("delimiter", value.toString()));
        decimal.ifPresent(value -> keys.put("decimal", value == ',' ? "comma" : "point"));
        header.ifPresent(value -> keys.put("header", value));
        encoding.ifPresent(value -> keys.put("encoding", value.name()));
        sheet.ifPresent(value -> keys.put("sheet", value));
        variables.ifPresent(value -> keys.put("variables", value));
        transpose.ifPresent(value -> keys.put("transpose", value));
        if (missingValuesByColumn.isEmpty()) {
            missingValues.ifPresent(value -> keys.put("missing_values", value));
        } else {
            Map<String, List<String>> mapping = new LinkedHashMap<>(missingValuesByColumn);
            missingValues.ifPresent(value -> mapping.put(OTHER_COLUMNS, value));
            keys.put("missing_values", mapping);
        }
        nonNumericMissing.ifPresent(value -> keys.put("non_numeric", value ? "missing" : "refuse"));
        return keys;
    }

    /** These options, with each unset study key taken from {@code fallback}. */
    public ReadOptions withFallback(ReadOptions fallback) {
        ReadOptions missing = missingValues.isPresent() || !missingValuesByColumn.isEmpty() ? this : fallback;
        return new ReadOptions(
                format.or(fallback::format),
                delimiter.or(fallback::delimiter),
                decimal.or(fallback::decimal),
                header.or(fallback::header),
                encoding.or(fallback::encoding),
                sheet.or(fallback::sheet),
                variables.or(fallback::variables),
                transpose.or(fallback::transpose),
                missing.missingValues,
                missing.missingValuesByColumn,
                nonNumericMissing.or(fallback::nonNumericMissing));
    }

    private static List<String> parseTokens(ConfigNode tokens) {
        return tokens.getItems().stream()
                .map(token -> token.isBlank() ? "" : token.getText().strip())
                .toList();
    }

    private static char parseDelimiter(ConfigNode value) {
        return switch (value.getText().toLowerCase(Locale.ROOT)) {
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "tab", "\\t" -> '\t';
            case "space", "spaces", "whitespace" -> ' ';
            default -> {
                if (value.getText().length() > 1 || "\"\r\n".contains(value.getText())) {
                    throw value.createError("%s takes comma, semicolon, tab, space or one character, not \"%s\""
                            .formatted(value.getKey(), value.getText()));
                }
                yield value.getText().charAt(0);
            }
        };
    }

    private static char parseDecimal(ConfigNode value) {
        return switch (value.getText().toLowerCase(Locale.ROOT)) {
            case ".", "point", "dot" -> '.';
            case ",", "comma" -> ',';
            default ->
                throw value.createError(
                        "%s takes point or comma, not \"%s\"".formatted(value.getKey(), value.getText()));
        };
    }

    private static Charset parseEncoding(ConfigNode value) {
        try {
            return Charset.forName(value.getText().strip());
        } catch (IllegalArgumentException e) {
            throw value.createError(
                    "unknown encoding \"%s\" under %s; use a name such as UTF-8, UTF-16LE or windows-1252"
                            .formatted(value.getText(), value.getKey()));
        }
    }
}
