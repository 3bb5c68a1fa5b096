package org.plastigrid.data;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;

/** Resolves a column name, a position from 1 or a range of positions to column indexes. */
public final class ColumnResolver {
    private static final Pattern POSITIONS =
            Pattern.compile("(?:column_)?(\\d{1,9})(?:\\s*(?:-|\\.\\.)\\s*(\\d{1,9}))?");
    private static final Pattern TOKEN_BOUNDARY = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private final String file;
    private final List<String> names;
    private final boolean hasColumnNames;
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Integer> indexByName = new HashMap<>();
    private final Map<String, List<Integer>> indexesByNormalisedName = new HashMap<>();

    public ColumnResolver(FileSchema fileSchema, String file) {
        this(fileSchema.getColumnNames(), fileSchema.hasColumnNames(), file);
    }

    ColumnResolver(Schema schema) {
        this(schema.fields().stream().map(Schema.Field::name).toList(), schema.hasColumnNames(), "the training data");
    }

    private ColumnResolver(List<String> names, boolean hasColumnNames, String file) {
        this.file = file;
        this.names = names;
        this.hasColumnNames = hasColumnNames;
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            indexByName.put(name, column);
            indexesByNormalisedName
                    .computeIfAbsent(normaliseName(name), _ -> new ArrayList<>())
                    .add(column);
        }
    }

    /** The index of {@code name}, or else of the only name that differs from it just in letter case and separators. */
    public OptionalInt find(String name) {
        Integer column = indexByName.get(name);
        if (column != null) {
            return OptionalInt.of(column);
        }
        List<Integer> matches = indexesByNormalisedName.getOrDefault(normaliseName(name), List.of());
        return matches.size() == 1 ? OptionalInt.of(matches.getFirst()) : OptionalInt.empty();
    }

    /** Resolves a name or a position. */
    public int resolveColumn(ConfigNode reference) {
        int[] columns = resolveColumns(reference);
        if (columns.length > 1) {
            throw reference.createError(reference.getKey() + " takes one column, not the range " + reference.getText());
        }
        return columns[0];
    }

    /** Resolves a name, a position or a range such as {@code 3-7}. */
    public int[] resolveColumns(ConfigNode reference) {
        return resolveReference(reference.getText().strip(), reference.getKey(), reference.getLocation());
    }

    /** As {@link #resolveColumns}; {@code key} and {@code location} are for messages. */
    int[] resolveReference(String text, String key, String location) {
        OptionalInt match = find(text);
        int count = names.size();
        if (match.isPresent()) {
            if (text.matches("[1-9]\\d{0,8}")
                    && Integer.parseInt(text) != match.getAsInt() + 1
                    && Integer.parseInt(text) <= count) {
                notes.add(key + ": " + text + " means the column of that name, at position " + (match.getAsInt() + 1)
                        + "; for position " + text + ", write column_" + text);
            }
            return new int[] {match.getAsInt()};
        }
        Matcher positions = POSITIONS.matcher(text);
        if (positions.matches()) {
            int first = Integer.parseInt(positions.group(1));
            int last = positions.group(2) == null ? first : Integer.parseInt(positions.group(2));
            if (first < 1 || last < first || last > count) {
                throw new InputException(
                        location,
                        key + " is " + text + ", but " + file + " has columns 1 to " + count + "; use one of those");
            }
            return IntStream.range(first - 1, last).toArray();
        }
        throw new InputException(
                location, "no column \"%s\" in %s, for %s; %s".formatted(text, file, key, formatHint(text)));
    }

    /** A note for each reference so far that is both a name and another column's position. */
    public List<String> getNotes() {
        return notes;
    }

    /** The hint for an unknown {@code name}. */
    String formatHint(String name) {
        return hasColumnNames
                ? InputException.suggestAlternatives(name, names)
                : "the file was read as having no header, so give a position from 1 to " + names.size()
                        + ", or set \"header: true\"";
    }

    /** The name in lower case with a space between its tokens, as in "created at" for createdAt or CREATED_AT. */
    public static String tokenizeName(String name) {
        return TOKEN_BOUNDARY.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }

    private static String normaliseName(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
    }
}
