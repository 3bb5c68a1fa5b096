package org.plastigrid.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Split;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.InputException;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.Model;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.MlpOptions;
import org.plastigrid.model.mlp.MlpRequest;
import org.plastigrid.model.mlp.MlpTrainer;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.NumberEncoding;

/**
 * Sequential forward selection (Whitney 1971). Each step adds the input with which a small network has the lowest
 * cross-validated error. It selects the fewest inputs within one standard error of the best step (Breiman et al. 1984),
 * since the best of many candidates lowers the error slightly even if all are noise.
 */
public final class ForwardSelection {
    private static final int FOLD_COUNT = 3;
    /** Training rows are in random order, so a prefix is an unbiased sample. */
    private static final int MAX_ROW_COUNT = 1_500;

    private static final int HIDDEN_UNIT_COUNT = 4;
    private static final int MIN_EPOCH_COUNT = 10;
    private static final int MAX_EPOCH_COUNT = 100;
    private static final int TARGET_PRESENTATION_COUNT = 6_000;
    /** Inputs are padded with zeros to a multiple of this, since each network shape compiles its own kernels. */
    private static final int WIDTH_STEP = 8;

    private static final int CANDIDATE_BATCH_SIZE = 64;

    private record Fold(Examples training, Examples validation) {}

    /** A candidate's mean squared error over all folds, and its standard error. */
    private record CandidateScore(int input, double error, double standardError) {}

    private final List<Fold> folds = new ArrayList<>();
    private final DatasetShape shape;
    private final RandomStreams randomStreams;
    private final MlpOptions networkOptions;
    private final MlpTrainer trainer;
    private final int candidateCount;

    /** @param rows the data set's row index of each example */
    ForwardSelection(
            Protocol protocol, Examples examples, int[] rows, RandomStreams randomStreams, MlpTrainer trainer) {
        this.randomStreams = randomStreams;
        this.trainer = trainer;
        shape = protocol.getShape();
        candidateCount = examples.inputs().columns();
        int[] sample = Arrays.copyOf(rows, Math.min(rows.length, MAX_ROW_COUNT));
        Map<Integer, Integer> sampleIndexesByRow = new HashMap<>();
        Arrays.stream(sample).forEach(row -> sampleIndexesByRow.put(row, sampleIndexesByRow.size()));
        Matrix standardised = standardiseInputs(examples.inputs(), sample.length);
        Examples sampleExamples = new Examples(
                standardised,
                shape.task() == Task.REGRESSION ? scaleToUnitRange(examples.targets()) : examples.targets(),
                examples.weights());
        for (int fold = 1; fold <= FOLD_COUNT; fold++) {
            Split split =
                    protocol.getSplitter().splitFold(sample, FOLD_COUNT, fold, randomStreams.createStream("selection"));
            if (split.training().length > 0 && split.test().length > 0) {
                folds.add(new Fold(
                        gatherRows(sampleExamples, split.training(), sampleIndexesByRow),
                        gatherRows(sampleExamples, split.test(), sampleIndexesByRow)));
            }
        }
        if (folds.isEmpty()) {
            throw new InputException(
                    protocol.getDataset().getName(),
                    "select sfs has no validation rows, because a run trains on one row or one group;"
                            + " reduce the test fraction under evaluation, or remove select");
        }
        boolean isRegression = shape.task() == Task.REGRESSION;
        networkOptions = MlpOptions.ofSgd(
                List.of(HIDDEN_UNIT_COUNT),
                TransferFunctions.getByName(isRegression ? "purelin" : "logsig"),
                // A linear output needs a smaller learning rate than a logistic one.
                isRegression ? 0.02 : 0.1,
                computeEpochCount(sample.length));
    }

    /** The learning rate and the error cap assume targets in 0..1. A negative target shows that they are standardised. */
    private static float[] scaleToUnitRange(float[] targets) {
        DoubleSummaryStatistics range = IntStream.range(0, targets.length)
                .mapToDouble(row -> targets[row])
                .summaryStatistics();
        if (range.getMin() >= 0 || range.getMin() == range.getMax()) {
            return targets;
        }
        float[] scaled = new float[targets.length];
        for (int row = 0; row < targets.length; row++) {
            scaled[row] = (float) ((targets[row] - range.getMin()) / (range.getMax() - range.getMin()));
        }
        return scaled;
    }

    private static int computeEpochCount(int rowCount) {
        return Math.clamp(TARGET_PRESENTATION_COUNT / Math.max(1, rowCount), MIN_EPOCH_COUNT, MAX_EPOCH_COUNT);
    }

    /** Estimates the core-seconds for one split. */
    public static double estimateSeconds(DatasetShape shape, int candidateCount, int maxSelectedCount) {
        int rowCount = Math.min(shape.trainingRowCount(), MAX_ROW_COUNT);
        int stepCount = Math.min(maxSelectedCount, candidateCount);
        double weightCount = (stepCount / 2.0 + WIDTH_STEP + shape.classCount()) * HIDDEN_UNIT_COUNT;
        return stepCount
                * (candidateCount - stepCount / 2.0)
                * FOLD_COUNT
                * rowCount
                * (3e-7 + 2e-10 * weightCount * computeEpochCount(rowCount));
    }

    /** Estimates the working memory for one split. */
    public static long estimateBytes(DatasetShape shape, int candidateCount, int maxSelectedCount) {
        // The standardised candidates, a copy for each fold, and the inputs of one batch of candidate networks.
        long columnCount =
                (1L + FOLD_COUNT) * candidateCount + (long) CANDIDATE_BATCH_SIZE * (maxSelectedCount + WIDTH_STEP);
        return KernelMemory.ALIGNED_BYTES
                + Float.BYTES * columnCount * Math.min(shape.trainingRowCount(), MAX_ROW_COUNT);
    }

    FeatureSelection selectInputs(int maxSelectedCount) {
        int[] order = new int[Math.min(maxSelectedCount, candidateCount)];
        List<CandidateScore> bestScores = new ArrayList<>();
        List<Integer> remainingInputs =
                new ArrayList<>(IntStream.range(0, candidateCount).boxed().toList());
        Comparator<CandidateScore> byError = Comparator.comparingDouble(CandidateScore::error);
        for (int step = 0; step < order.length; step++) {
            List<CandidateScore> scores = new ArrayList<>();
            for (List<Integer> batch : remainingInputs.stream()
                    .gather(Gatherers.windowFixed(CANDIDATE_BATCH_SIZE))
                    .toList()) {
                scores.addAll(scoreCandidates(Arrays.copyOf(order, step), batch));
            }
            bestScores.add(Collections.min(scores, byError));
            order[step] = bestScores.get(step).input;
            remainingInputs.remove(Integer.valueOf(order[step]));
        }
        CandidateScore best = Collections.min(bestScores, byError);
        int selectedCount = 1;
        while (bestScores.get(selectedCount - 1).error > best.error + best.standardError) {
            selectedCount++;
        }
        return new FeatureSelection(
                order, bestScores.stream().mapToDouble(CandidateScore::error).toArray(), selectedCount);
    }

    private List<CandidateScore> scoreCandidates(int[] selectedInputs, List<Integer> candidates) {
        double[][] errorSums = new double[candidates.size()][2];
        int rowCount = 0;
        for (Fold fold : folds) {
            List<MlpRequest> requests = new ArrayList<>();
            for (int input : candidates) {
                Examples training = fold.training;
                Examples candidateExamples = new Examples(
                        gatherColumns(training.inputs(), selectedInputs, input),
                        training.targets(),
                        training.weights());
                requests.add(new MlpRequest(
                        networkOptions,
                        shape.withInputCount(candidateExamples.inputs().columns()),
                        randomStreams,
                        candidateExamples,
                        null,
                        null));
            }
            List<TrainingResult> results = trainer.train(requests);
            for (int index = 0; index < candidates.size(); index++) {
                Model model = results.get(index).model();
                Matrix inputs = gatherColumns(fold.validation.inputs(), selectedInputs, candidates.get(index));
                addErrors(model == null ? null : model.predict(inputs), fold.validation, errorSums[index]);
            }
            rowCount += fold.validation.getRowCount();
        }
        List<CandidateScore> scores = new ArrayList<>();
        for (double[] sums : errorSums) {
            double mean = sums[0] / rowCount;
            scores.add(new CandidateScore(
                    candidates.get(scores.size()),
                    mean,
                    Math.sqrt(Math.max(0, sums[1] / rowCount - mean * mean) / rowCount)));
        }
        return scores;
    }

    /** Adds each row's error and its square to {@code sums}. Errors are capped at 1, which is also that of a diverged network. */
    private void addErrors(@Nullable Matrix outputs, Examples examples, double[] sums) {
        for (int row = 0; row < examples.getRowCount(); row++) {
            double error = outputs == null ? 1 : 0;
            for (int output = 0; outputs != null && output < outputs.columns(); output++) {
                float target = examples.targets()[row];
                double residual = outputs.get(row, output)
                        - (shape.task() == Task.REGRESSION ? target : target == output ? 1 : 0);
                error += residual * residual / outputs.columns();
            }
            error = (error < 1 ? error : 1) * examples.weights()[row];
            sums[0] += error;
            sums[1] += error * error;
        }
    }

    private static Matrix gatherColumns(Matrix inputs, int[] selectedInputs, int candidate) {
        Matrix columns = new Matrix(inputs.rows(), (selectedInputs.length / WIDTH_STEP + 1) * WIDTH_STEP);
        for (int row = 0; row < inputs.rows(); row++) {
            for (int index = 0; index < selectedInputs.length; index++) {
                columns.set(row, index, inputs.get(row, selectedInputs[index]));
            }
            columns.set(row, selectedInputs.length, inputs.get(row, candidate));
        }
        return columns;
    }

    /** The fixed learning rate needs standardised inputs, whatever the study's {@code scaling} is. */
    private static Matrix standardiseInputs(Matrix inputs, int rowCount) {
        Matrix standardised = new Matrix(rowCount, inputs.columns());
        double[] values = new double[rowCount];
        for (int column = 0; column < inputs.columns(); column++) {
            for (int row = 0; row < rowCount; row++) {
                values[row] = inputs.get(row, column);
            }
            NumberEncoding.standardiseColumn(values, standardised, column);
        }
        return standardised;
    }

    private static Examples gatherRows(Examples examples, int[] rows, Map<Integer, Integer> sampleIndexesByRow) {
        int columnCount = examples.inputs().columns();
        Examples subset =
                new Examples(new Matrix(rows.length, columnCount), new float[rows.length], new float[rows.length]);
        for (int index = 0; index < rows.length; index++) {
            int sampleIndex = Objects.requireNonNull(sampleIndexesByRow.get(rows[index]));
            System.arraycopy(
                    examples.inputs().values(),
                    sampleIndex * columnCount,
                    subset.inputs().values(),
                    index * columnCount,
                    columnCount);
            subset.targets()[index] = examples.targets()[sampleIndex];
            subset.weights()[index] = examples.weights()[sampleIndex];
        }
        return subset;
    }
}
