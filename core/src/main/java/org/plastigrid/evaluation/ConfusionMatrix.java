package org.plastigrid.evaluation;

import com.google.gson.Gson;
import java.util.Arrays;
import org.plastigrid.data.Matrix;
import org.plastigrid.input.Json;

/** Counts of true against predicted classes, with a row for each true class. */
public final class ConfusionMatrix {
    private static final Gson GSON = Json.createBuilder().create();

    private final int classCount;
    private final int[] counts;

    ConfusionMatrix(Matrix outputs, int[] labels) {
        classCount = outputs.columns();
        counts = new int[classCount * classCount];
        for (int row = 0; row < labels.length; row++) {
            counts[labels[row] * classCount + MetricValues.predictClass(outputs, row)]++;
        }
    }

    /** The inverse of {@link #toJson}. */
    ConfusionMatrix(String json) {
        int[][] rows = GSON.fromJson(json, int[][].class);
        classCount = rows.length;
        counts = Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray();
    }

    /** Counts the predictions of a classification, from the outputs. */
    public static ConfusionMatrix of(Predictions predictions) {
        return new ConfusionMatrix(
                predictions.outputs(),
                Arrays.stream(predictions.actual())
                        .mapToInt(label -> (int) label)
                        .toArray());
    }

    public int getCount(int actualLabel, int predictedLabel) {
        return counts[actualLabel * classCount + predictedLabel];
    }

    ClassCounts countClasses(int positiveLabel) {
        return ClassCounts.fromMatrix(counts, classCount, positiveLabel);
    }

    String toJson() {
        StringBuilder json = new StringBuilder("[[");
        for (int i = 0; i < counts.length; i++) {
            json.append(i == 0 ? "" : i % classCount == 0 ? "],[" : ",").append(counts[i]);
        }
        return json.append("]]").toString();
    }
}
