package org.plastigrid.spark.workflow;

import static org.plastigrid.spark.report.view.NumberFormats.formatCount;

import com.google.gson.Gson;
import java.util.List;
import java.util.stream.Collectors;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.Json;
import org.plastigrid.study.Experiment;

/** The lines of {@code plan} and {@code run} that state how runs are tested and which inputs have extreme cells. */
public final class EvaluationSummary {
    private static final int MAX_LISTED_COLUMNS = 10;

    private EvaluationSummary() {}

    public static List<String> formatLines(Experiment experiment) {
        Protocol protocol = experiment.protocol();
        String testLine = "  tested on " + protocol.describe() + "; ranked by "
                + protocol.metric().getKey();
        List<String> columns = protocol.getProfile().extremeColumns();
        if (columns.isEmpty()) {
            return List.of(testLine);
        }
        // JSON quoting escapes the control characters of a column name.
        Gson gson = Json.createBuilder().disableHtmlEscaping().create();
        return List.of(
                testLine,
                "  extreme cells, which are clipped unless extreme_values is keep, in "
                        + formatCount(columns.size(), "input") + ": "
                        + columns.stream()
                                .limit(MAX_LISTED_COLUMNS)
                                .map(gson::toJson)
                                .collect(Collectors.joining(", ")));
    }
}
