package org.plastigrid.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One edit of a JSON document.
 *
 * @param path object keys and array indexes, from the root
 * @param replacement null removes the element
 */
record JsonMutation(List<String> path, @Nullable JsonElement replacement) {
    private static final List<String> NUMBERS =
            List.of("-1", "0", "0.5", "1e-300", "200", "70000", "2147483647", "4294967298", "3e38", "1e300", "1e999");
    private static final List<String> STRINGS = List.of(
            "",
            "auto",
            "as_first",
            "hardlim",
            "softmax",
            "9999999-9999999",
            "1000x100",
            "som",
            "agent",
            "spectrum",
            "INPUT",
            "UNUSED",
            "IMAGES",
            "REGRESSION",
            "UNLABELLED",
            "NAVIGATION");

    /** {@code path} is separated by dots, and an empty {@code replacement} removes the element. */
    static JsonMutation of(String path, @Nullable String replacement) {
        return new JsonMutation(
                List.of(path.split("\\.")), replacement == null ? null : JsonParser.parseString(replacement));
    }

    /** The mutations of every element; of an array's elements, only the first and the last. */
    static List<JsonMutation> listMutations(JsonElement document) {
        List<JsonMutation> mutations = new ArrayList<>();
        addMutations(document, List.of(), mutations);
        return mutations;
    }

    private static void addMutations(JsonElement parent, List<String> parentPath, List<JsonMutation> mutations) {
        List<String> keys = switch (parent) {
            case JsonObject object -> List.copyOf(object.keySet());
            case JsonArray array ->
                IntStream.of(0, array.size() - 1)
                        .filter(_ -> !array.isEmpty())
                        .distinct()
                        .mapToObj(Integer::toString)
                        .toList();
            default -> List.of();
        };
        for (String key : keys) {
            List<String> path =
                    Stream.concat(parentPath.stream(), Stream.of(key)).toList();
            JsonElement child = getChild(parent, key);
            mutations.add(new JsonMutation(path, null));
            listReplacements(child).forEach(replacement -> mutations.add(new JsonMutation(path, replacement)));
            addMutations(child, path, mutations);
        }
    }

    private static List<JsonElement> listReplacements(JsonElement element) {
        List<String> texts = new ArrayList<>(List.of("null", "[]", "{}"));
        if (element instanceof JsonArray array && !array.isEmpty()) {
            JsonArray longer = array.deepCopy();
            longer.add(array.get(0));
            texts.add(longer.toString());
        } else if (element instanceof JsonPrimitive value && value.isNumber()) {
            texts.addAll(NUMBERS);
            texts.addAll(List.of("" + (value.getAsLong() + 1), "" + (value.getAsLong() - 1), "\"NaN\""));
        } else if (element instanceof JsonPrimitive value && value.isBoolean()) {
            texts.add("" + !value.getAsBoolean());
        } else if (element instanceof JsonPrimitive) {
            STRINGS.forEach(text -> texts.add('"' + text + '"'));
        }
        return texts.stream().map(JsonParser::parseString).toList();
    }

    /** Returns the text of an edited copy. */
    String applyTo(JsonElement document) {
        JsonElement copy = document.deepCopy();
        JsonElement parent = copy;
        for (String key : path.subList(0, path.size() - 1)) {
            parent = getChild(parent, key);
        }
        if (parent instanceof JsonArray array) {
            int index = Integer.parseInt(path.getLast());
            array.remove(index);
            if (replacement != null) {
                array.asList().add(index, replacement);
            }
        } else if (replacement == null) {
            parent.getAsJsonObject().remove(path.getLast());
        } else {
            parent.getAsJsonObject().add(path.getLast(), replacement);
        }
        return copy.toString();
    }

    private static JsonElement getChild(JsonElement parent, String key) {
        return parent instanceof JsonArray array
                ? array.get(Integer.parseInt(key))
                : parent.getAsJsonObject().get(key);
    }
}
