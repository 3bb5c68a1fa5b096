package org.plastigrid.spark.cli;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.data.load.DatasetLoader;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.input.YamlScalars;

/** Writes the commented study that {@code init} prints for a data file. */
final class StudyTemplate {
    private static final Pattern TARGET_NAME =
            Pattern.compile("(?i)class(es)?|target|labels?|y|outcome|diagnosis|species|response");

    private static final Pattern KEY_HINT =
            Pattern.compile("(?i)\\bset (\"\\w+: |data\\.)|\\b(list|name) [\\w ]+ under ");
    private static final int MAX_GUESSED_CLASS_COUNT = 30;

    private StudyTemplate() {}

    /**
     * The study's text, which has been checked against the file.
     *
     * @param data its location should be absolute, so that the study runs wherever it is saved
     * @param keys entries for the study's {@code data} section, each a value in YAML, such as {@code target} to 1
     */
    static String render(Source data, Map<String, String> keys) {
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("path", YamlScalars.quote(data.getLocation()));
        entries.putAll(keys);
        if (!keys.containsKey("target")) {
            guessTarget(data, entries).ifPresent(target -> entries.put("target", target));
        }
        Dataset dataset = loadDataset(data, entries);
        if (!entries.containsKey("target")) {
            entries.put(
                    "target",
                    dataset.getSchema().getFields(Schema.Role.TARGET).stream()
                            .findFirst()
                            .map(field -> formatColumnReference(dataset.getSchema(), field))
                            .orElse("none"));
        }
        StringBuilder text = new StringBuilder(
                "# Save this as study.yaml; then: plastigrid plan study.yaml, and plastigrid run study.yaml\n#\n");
        dataset.getMetadata()
                .formatLines()
                .forEach(line -> text.append("# ").append(line).append('\n'));
        text.append("data:\n");
        entries.forEach((key, value) -> text.append("  ")
                .append(key)
                .append(": ")
                .append(value)
                .append(
                        key.equals("target") && !keys.containsKey(key)
                                ? "  # a guess, so check it: a name, a position from 1, or none\n"
                                : "\n"));
        if (dataset.getClasses().size() == 2 && !keys.containsKey("positive")) {
            text.append(
                    "  # positive: " + YamlScalars.quote(dataset.getClasses().get(dataset.getPositiveClass()))
                            + "  # the rarer class, unless you name the other\n");
        }
        text.append(keys.containsKey("ignore") ? "" : "  # ignore: []  # columns that are not inputs\n");
        text.append(keys.containsKey("categorical") ? "" : "  # categorical: []  # columns whose numbers are codes\n");
        text.append(
                keys.containsKey("test")
                        ? ""
                        : "evaluation:\n  holdout: 0.3  # the fraction of rows to test on; or folds: 5\n");
        text.append("seeds: 10  # runs of each configuration\n");
        text.append("grid:  # each list is an axis, and every combination is trained\n");
        text.append(
                DatasetShape.InputKind.of(dataset.getInputs()) == DatasetShape.InputKind.IMAGES
                        ? "  features: gabor  # or raw, with pca\n"
                        : "");
        text.append(
                dataset.getTask() == Task.UNLABELLED
                        ? "  model: som\n  map: [6x4, 10x10]\n  neighbourhood: [gaussian, bubble]\n"
                        : "  hidden: [4, 8]  # layer sizes; 8-4 is two layers\n  activation: [tansig, logsig, poslin]\n  metaplasticity: [none, gaussian]\n  epochs: 200\n");
        return text.toString();
    }

    /** A column with a conventional target name; or else the first, if it holds classes and the last does not. */
    private static Optional<String> guessTarget(Source data, Map<String, String> entries) {
        Map<String, String> unlabelledEntries = new LinkedHashMap<>(entries);
        unlabelledEntries.keySet().removeAll(List.of("task", "positive", "test", "drop_incomplete"));
        unlabelledEntries.put("target", "none");
        Dataset dataset = loadDataset(data, unlabelledEntries);
        if (DatasetShape.InputKind.of(dataset.getInputs()) == DatasetShape.InputKind.IMAGES) {
            return Optional.empty();
        }
        Schema schema = dataset.getSchema();
        List<Schema.Field> inputs = schema.getFields(Schema.Role.INPUT);
        Schema.Field first = inputs.getFirst();
        Schema.Field last = inputs.getLast();
        Predicate<Schema.Field> hasClassValues =
                field -> hasClassValues(dataset.getInputs().column(field.name()));
        if (dataset.getMetadata().detectedOptions().delimiter().isEmpty() && !schema.hasColumnNames()) {
            return Optional.empty();
        }
        return inputs.stream()
                .filter(field -> TARGET_NAME.matcher(field.name()).matches())
                .reduce((_, later) -> later)
                .or(() -> Optional.of(
                        hasClassValues.test(first) && !hasClassValues.test(last) && !schema.hasColumnNames()
                                ? first
                                : last))
                .map(field -> formatColumnReference(schema, field));
    }

    private static boolean hasClassValues(Column column) {
        double[] values = column.asNumbers();
        return Arrays.stream(values).allMatch(value -> value == Math.rint(value))
                && Arrays.stream(values)
                                .distinct()
                                .limit(MAX_GUESSED_CLASS_COUNT + 1)
                                .count()
                        <= MAX_GUESSED_CLASS_COUNT;
    }

    private static String formatColumnReference(Schema schema, Schema.Field field) {
        int columnNumber = schema.fields().indexOf(field) + 1;
        if (field.name().equalsIgnoreCase("none")) {
            return "column_" + columnNumber;
        }
        return field.name().equals("column_" + columnNumber) && !schema.hasColumnNames()
                ? String.valueOf(columnNumber)
                : YamlScalars.quote(field.name());
    }

    private static Dataset loadDataset(Source data, Map<String, String> entries) {
        Map<String, ConfigNode> nodes = new LinkedHashMap<>();
        entries.forEach((key, value) -> nodes.put(key, ConfigNode.parseValue(value, "init", "data." + key)));
        try {
            return DatasetLoader.load(DataSpec.from(ConfigNode.ofMap(nodes, "init", "data")), Optional.empty(), data);
        } catch (InputException e) {
            // There is no study file yet in which to set the key that the message names.
            throw KEY_HINT.matcher(String.valueOf(e.getMessage())).find()
                    ? new InputException(e.getMessage() + "; init takes such a key as --set KEY=VALUE")
                    : e;
        }
    }
}
