package org.plastigrid.data.read.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.Labels;

/** The labels that a file's header declares for one column. */
final class DeclaredLabels {
    private final List<String> labels;
    private final Map<String, String> labelBySpelling = new HashMap<>();

    DeclaredLabels(List<String> labels) {
        this.labels = List.copyOf(labels);
        labels.stream().distinct().collect(Collectors.groupingBy(Labels::of)).forEach((normalized, spellings) -> {
            if (spellings.size() == 1) {
                labelBySpelling.put(normalized, spellings.getFirst());
            }
        });
        labels.forEach(label -> labelBySpelling.put(label, label));
    }

    List<String> getLabels() {
        return labels;
    }

    /** The label as declared, so that 2.0 in a row is the declared 2; null if {@code text} matches none, or several. */
    @Nullable
    String findLabel(String text) {
        String label = labelBySpelling.get(text);
        return label != null || labels.isEmpty() ? label : labelBySpelling.get(Labels.of(text));
    }
}
