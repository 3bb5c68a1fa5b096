package org.plastigrid.data.load;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;

/**
 * The validated classes of a target.
 *
 * @param labels empty unless the target is categorical
 * @param positiveClass an index into two labels, and otherwise 0
 */
record ClassLabels(List<String> labels, int positiveClass) {
    /** @param location of the main file, for error messages */
    static ClassLabels of(Optional<Column> target, Schema schema, DataSpec spec, String location) {
        if (!(target.orElse(null) instanceof Column.Categorical classes)) {
            rejectPositiveKey(spec, "none");
            return new ClassLabels(List.of(), 0);
        }
        validateClassCount(classes, location);
        List<String> labels = classes.levels();
        if (labels.size() != 2) {
            rejectPositiveKey(spec, Integer.toString(labels.size()));
            return new ClassLabels(labels, 0);
        }
        int[] counts = classes.countLevels();
        int minorityClass = counts[0] < counts[1] ? 0 : 1;
        return new ClassLabels(
                labels,
                spec.find("positive")
                        .map(node -> resolvePositiveClass(node, labels, schema, spec))
                        .orElse(minorityClass));
    }

    /** The row count of each class, in the order of the levels; empty unless {@code target} is categorical. */
    static Map<String, Integer> countRows(Column target) {
        Map<String, Integer> countByLabel = new LinkedHashMap<>();
        if (target instanceof Column.Categorical classes) {
            int[] counts = classes.countLevels();
            classes.levels().forEach(label -> countByLabel.put(label, counts[countByLabel.size()]));
        }
        return Collections.unmodifiableMap(countByLabel);
    }

    /**
     * A class that only the test file has is nearly always a misspelling, whose rows would silently count as errors.
     */
    void rejectNewClasses(Column combinedTarget, String testLocation) {
        if (combinedTarget instanceof Column.Categorical classes
                && classes.levels().size() > labels.size()) {
            Set<String> trainingLabels = Set.copyOf(labels);
            String label = classes.levels().stream()
                    .filter(level -> !trainingLabels.contains(level))
                    .findFirst()
                    .orElseThrow();
            throw new InputException(
                    testLocation,
                    "the class \"%s\" is not in the training data; list it under missing_values to drop its rows, or correct it: %s"
                            .formatted(label, InputException.suggestAlternatives(label, labels)));
        }
    }

    private static void validateClassCount(Column.Categorical target, String location) {
        List<String> labels = target.levels();
        if (labels.size() == 1) {
            throw new InputException(
                    location,
                    "the target \"%s\" has only the class \"%s\"; name the right column under target"
                            .formatted(target.name(), labels.getFirst()));
        }
        if (labels.size() > SizeLimits.MAX_CLASS_COUNT) {
            throw new InputException(
                    location,
                    "the target \"%s\" has %s classes, and the limit is %s; name the right column under target"
                            .formatted(
                                    target.name(),
                                    SizeLimits.formatCount(labels.size()),
                                    SizeLimits.formatCount(SizeLimits.MAX_CLASS_COUNT)));
        }
    }

    private static void rejectPositiveKey(DataSpec spec, String classCount) {
        if (spec.find("positive").isPresent()) {
            throw spec.createError(
                    "positive",
                    "data.positive needs two classes, but " + spec.getName() + " has " + classCount + "; remove it");
        }
    }

    /** Prefers an exact match to one in another letter case. */
    private static int resolvePositiveClass(ConfigNode node, List<String> labels, Schema schema, DataSpec spec) {
        String label = schema.getFields(Schema.Role.TARGET)
                .getFirst()
                .resolveLabel(node.getText().strip());
        if (labels.contains(label)) {
            return labels.indexOf(label);
        }
        int[] matches = IntStream.range(0, labels.size())
                .filter(i -> labels.get(i).equalsIgnoreCase(label))
                .toArray();
        if (matches.length != 1) {
            throw node.createError("no class \"%s\" in %s, for data.positive; use \"%s\" or \"%s\""
                    .formatted(node.getText(), spec.getName(), labels.getFirst(), labels.getLast()));
        }
        return matches[0];
    }
}
