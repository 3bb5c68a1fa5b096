package org.plastigrid.evaluation;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.stream.IntStream;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.preprocess.PreparedData;
import org.plastigrid.preprocess.TargetScale;

/** Preprocessed rows with their true targets, against which a model's outputs are scored. */
public final class EvaluationSet {
    private final Dataset dataset;
    private final TargetScale scale;
    private final int[] rows;
    private final Matrix inputs;
    private final int[] labels;
    private final double[] values;

    /** @param inputs those of {@code rows}, under the prepared preprocessing */
    public EvaluationSet(Dataset dataset, PreparedData prepared, int[] rows, Matrix inputs) {
        this.dataset = dataset;
        this.rows = rows;
        this.inputs = inputs;
        scale = prepared.preprocessing().targetScale();
        double[] targets = prepared.targets();
        labels = new int[dataset.getTask() == Task.CLASSIFICATION ? rows.length : 0];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = (int) targets[rows[i]];
        }
        values = new double[dataset.getTask() == Task.REGRESSION ? rows.length : 0];
        for (int i = 0; i < values.length; i++) {
            values[i] = targets[rows[i]];
        }
    }

    /** Preprocesses {@code rows} of the data set. */
    public EvaluationSet(Dataset dataset, PreparedData prepared, int[] rows) {
        this(dataset, prepared, rows, prepared.preprocessing().transformExtracted(dataset.getInputs(), rows));
    }

    public Matrix getInputs() {
        return inputs;
    }

    /** The approximate retained size. */
    public long estimateBytes() {
        return (long) Float.BYTES * inputs.values().length + 24L * rows.length;
    }

    /** Every metric that applies. The outputs must be finite. */
    public MetricValues computeMetrics(Matrix outputs) {
        return switch (dataset.getTask()) {
            case CLASSIFICATION -> MetricValues.ofClasses(outputs, labels, dataset.getPositiveClass());
            case REGRESSION -> MetricValues.ofValues(toTargetUnits(outputs), values);
            case UNLABELLED, NAVIGATION -> new MetricValues(new EnumMap<>(Metric.class), null);
        };
    }

    /** The metric {@code mse} alone; NaN for unlabelled data. */
    public double computeMse(Matrix outputs) {
        return dataset.getTask() == Task.CLASSIFICATION
                ? ClassOutputs.computeMse(outputs, labels)
                : Residuals.of(toTargetUnits(outputs), values).mse();
    }

    /** The metric {@code accuracy} alone; NaN unless the task is a classification. */
    public double computeAccuracy(Matrix outputs) {
        return ClassOutputs.computeAccuracy(outputs, labels);
    }

    /** The prediction for each row, in file order. */
    public Predictions toPredictions(Matrix outputs) {
        int[] order = IntStream.range(0, rows.length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> rows[i]))
                .mapToInt(i -> i)
                .toArray();
        Matrix sorted = new Matrix(rows.length, outputs.columns());
        int[] rowNumbers = new int[rows.length];
        double[] actual = new double[rows.length];
        double[] predicted = new double[rows.length];
        for (int i = 0; i < order.length; i++) {
            int from = order[i];
            System.arraycopy(
                    outputs.values(),
                    from * outputs.columns(),
                    sorted.values(),
                    i * outputs.columns(),
                    outputs.columns());
            rowNumbers[i] = dataset.getRowNumbers()[rows[from]];
            if (dataset.getTask() == Task.REGRESSION) {
                actual[i] = values[from];
                predicted[i] = scale.unscaleOutput(outputs.get(from, 0));
            } else if (dataset.getTask() == Task.UNLABELLED) {
                predicted[i] = outputs.get(from, 0);
            } else {
                actual[i] = labels[from];
                predicted[i] = MetricValues.predictClass(outputs, from);
            }
        }
        return new Predictions(rowNumbers, actual, predicted, sorted);
    }

    private double[] toTargetUnits(Matrix outputs) {
        double[] predicted = new double[values.length];
        for (int row = 0; row < predicted.length; row++) {
            predicted[row] = scale.unscaleOutput(outputs.get(row, 0));
        }
        return predicted;
    }
}
