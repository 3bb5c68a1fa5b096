package org.plastigrid.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Predictions;

/** The CSV cells of a prediction: {@code prediction}, and then {@code score_<label>} for each class. */
public final class PredictionColumns {
    private final Task task;
    private final List<String> classes;
    private final List<String> escapedLabels;

    public PredictionColumns(Task task, List<String> classes) {
        this.task = task;
        this.classes = classes;
        escapedLabels = classes.stream().map(CsvFormat::escapeText).toList();
    }

    /** The names of the columns, after {@code leadingCells}. */
    public List<String> createHeader(String... leadingCells) {
        List<String> header = new ArrayList<>(List.of(leadingCells));
        header.add("prediction");
        classes.forEach(label -> header.add("score_" + label));
        return header;
    }

    /** Passes one reused array per row: {@code leadingCells}, the row number, the actual value and the prediction. */
    public void forEachRow(Predictions predictions, List<String> leadingCells, Consumer<String[]> action) {
        int startIndex = leadingCells.size();
        String[] cells = Arrays.copyOf(leadingCells.toArray(String[]::new), startIndex + 3 + classes.size());
        for (int row = 0; row < predictions.rowNumbers().length; row++) {
            cells[startIndex] = Integer.toString(predictions.rowNumbers()[row]);
            cells[startIndex + 1] =
                    task == Task.UNLABELLED ? "" : formatTarget(predictions.actual()[row]);
            fillCells(cells, startIndex + 2, predictions.predicted()[row], predictions.outputs(), row);
            action.accept(cells);
        }
    }

    /** {@code predicted} is a class index, a value, or for unlabelled data the index of the best matching unit. */
    void fillCells(String[] cells, int startIndex, double predicted, Matrix outputs, int row) {
        cells[startIndex] = formatTarget(predicted);
        for (int classIndex = 0; classIndex < classes.size(); classIndex++) {
            cells[startIndex + 1 + classIndex] = Float.toString(outputs.get(row, classIndex));
        }
    }

    private String formatTarget(double value) {
        if (!task.hasTarget()) {
            return Integer.toString((int) value + 1);
        }
        return task == Task.CLASSIFICATION ? escapedLabels.get((int) value) : CsvFormat.formatNumber(value);
    }
}
