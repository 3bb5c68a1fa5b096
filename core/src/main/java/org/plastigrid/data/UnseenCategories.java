package org.plastigrid.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.plastigrid.input.InputException;

/** Counts the cells of a test file, or of a file to predict, whose category the training data lacks. */
public final class UnseenCategories {
    /** Bounds the memory for a file that is streamed. */
    private static final int MAX_NAMED_LABELS = 5;

    private static final class UnseenCount {
        private final Set<String> labels = new LinkedHashSet<>();
        private boolean hasMoreLabels;
        private long rowCount;
    }

    private final String file;
    private final Map<String, UnseenCount> countsByColumn = new LinkedHashMap<>();

    /** @param file names the file in messages */
    public UnseenCategories(String file) {
        this.file = file;
    }

    /**
     * Counts one batch of a column. Rejects a label that differs from a training level only in letter case, unless the
     * training levels themselves differ only in case.
     */
    public void addBatch(Column.Categorical batch, List<String> trainingLevels) {
        Set<String> levelSet = Set.copyOf(trainingLevels);
        Map<String, String> levelByLowerCase = new HashMap<>();
        trainingLevels.forEach(level -> levelByLowerCase.put(level.toLowerCase(Locale.ROOT), level));
        int[] counts = batch.countLevels();
        for (int code = 0; code < counts.length; code++) {
            String label = batch.levels().get(code);
            if (levelSet.contains(label)) {
                continue;
            }
            String variant = levelByLowerCase.get(label.toLowerCase(Locale.ROOT));
            if (variant != null && levelByLowerCase.size() == levelSet.size()) {
                throw new InputException(
                        file,
                        "column \"%s\" has \"%s\" where the training data has \"%s\", which differs only in letter case; use one spelling, or rename one if they are two categories"
                                .formatted(batch.name(), label, variant));
            }
            UnseenCount unseen = countsByColumn.computeIfAbsent(batch.name(), _ -> new UnseenCount());
            unseen.rowCount += counts[code];
            if (unseen.labels.size() < MAX_NAMED_LABELS) {
                unseen.labels.add(label);
            }
            unseen.hasMoreLabels |= !unseen.labels.contains(label);
        }
    }

    /** One note for each column with unseen categories. */
    public List<String> formatNotes() {
        List<String> notes = new ArrayList<>();
        countsByColumn.forEach((column, unseen) -> notes.add(DisplayFormats.replaceUnprintable(
                "column \"%s\" has labels that the training rows lacked in %d %s of %s: %s%s; each counts as none of the known ones"
                        .formatted(
                                column,
                                unseen.rowCount,
                                unseen.rowCount == 1 ? "row" : "rows",
                                file,
                                DisplayFormats.formatNames(List.copyOf(unseen.labels)),
                                unseen.hasMoreLabels ? " and more" : ""))));
        return notes;
    }
}
