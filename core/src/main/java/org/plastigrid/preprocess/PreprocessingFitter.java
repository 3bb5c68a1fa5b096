package org.plastigrid.preprocess;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Examples;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Split;
import org.plastigrid.data.Splitter;
import org.plastigrid.data.Task;
import org.plastigrid.input.InputException;

/** Fits preprocessing on a run's training rows. It reads no other row. */
public final class PreprocessingFitter {
    private final Dataset dataset;
    private final Splitter splitter;
    private final boolean forNewData;
    private final boolean[] isRowComplete;
    private @Nullable Set<String> extremeColumns;

    /**
     * @param forNewData whether the result will be applied to other tables, which may have missing cells in any column.
     *     That costs one median per column, and changes no input of this data set.
     */
    public PreprocessingFitter(Dataset dataset, Splitter splitter, boolean forNewData) {
        this.dataset = dataset;
        this.splitter = splitter;
        this.forNewData = forNewData;
        isRowComplete = findCompleteRows(dataset);
    }

    /** Whether each row of the main file has all its inputs. */
    public static boolean[] findCompleteRows(Dataset dataset) {
        boolean[] complete = new boolean[dataset.getMainRowCount()];
        Arrays.fill(complete, true);
        for (Column column : dataset.getInputs().columns()) {
            for (int row = 0; row < complete.length; row++) {
                complete[row] &= !column.isMissing(row);
            }
        }
        return complete;
    }

    /** The input count after the categories of {@code rows} are encoded. */
    public static int computeEncodedWidth(Dataset dataset, int[] rows) {
        return dataset.getInputs().columns().stream()
                .mapToInt(column -> column instanceof Column.Categorical categories
                        ? CategoryEncoding.fit(categories, rows).getWidth()
                        : 1)
                .sum();
    }

    public Dataset getDataset() {
        return dataset;
    }

    /**
     * The examples keep the order of {@code trainingRows}. The data set must hold the extracted features, if
     * {@code options} has an extractor.
     */
    public PreparedData prepareData(PreprocessingOptions options, int[] trainingRows, RandomStreams randomStreams) {
        int[] rows = options.dropIncomplete() ? selectCompleteRows(trainingRows) : trainingRows;
        Split split = options.validationFraction() > 0
                ? splitter.holdOut(rows, options.validationFraction(), randomStreams.createStream("validation"))
                : new Split(rows, new int[0]);
        double[] targets = options.shuffleTarget() ? shuffleTargets(split, randomStreams) : dataset.getTargets();
        FittedPreprocessing preprocessing = new FittedPreprocessing(
                options.inputOptions().featureExtractor().orElse(null),
                fitEncodings(options, rows, forNewData && trainingRows.length == dataset.getMainRowCount()),
                List.of(),
                fitTargetScale(options, rows));
        return new PreparedData(
                preprocessing,
                createExamples(preprocessing, options, split.training(), targets),
                split.test().length == 0 ? null : createExamples(preprocessing, options, split.test(), targets),
                split,
                targets);
    }

    private int[] selectCompleteRows(int[] rows) {
        int[] selected = new int[rows.length];
        int count = 0;
        for (int row : rows) {
            if (isRowComplete[row]) {
                selected[count++] = row;
            }
        }
        if (count == 0) {
            throw new InputException(
                    dataset.getName(),
                    "\"missing: drop\" leaves a run with no training rows; use \"missing: impute\", or ignore the"
                            + " columns with most missing cells");
        }
        return Arrays.copyOf(selected, count);
    }

    private List<ColumnEncoding> fitEncodings(PreprocessingOptions options, int[] rows, boolean isFinalModel) {
        List<Column> columns = dataset.getInputs().columns();
        ColumnEncoding[] encodings = new ColumnEncoding[columns.size()];
        double[] values = new double[rows.length];
        for (int i = 0; i < encodings.length; i++) {
            encodings[i] = columns.get(i) instanceof Column.Numeric numbers
                    ? encodeNumbers(numbers, options, rows, isFinalModel, values)
                    : CategoryEncoding.fit((Column.Categorical) columns.get(i), rows);
        }
        return List.of(encodings);
    }

    private NumberEncoding encodeNumbers(
            Column.Numeric column, PreprocessingOptions options, int[] rows, boolean isFinalModel, double[] buffer) {
        boolean clipExtremes = options.clipExtremes() && getExtremeColumns().contains(column.name());
        NumberEncoding encoding =
                NumberEncoding.fit(column, rows, options.scaling(), options.clip(), clipExtremes, forNewData, buffer);
        // New data can have an extreme cell where this table has none. These fences clip no cell of this table.
        return isFinalModel && !getExtremeColumns().contains(column.name())
                ? encoding.withFences(TukeyFences.of(column.values()))
                : encoding;
    }

    private Set<String> getExtremeColumns() {
        if (extremeColumns == null) {
            extremeColumns = Set.copyOf(DataProfiler.findExtremeColumns(dataset.getInputs()));
        }
        return extremeColumns;
    }

    private TargetScale fitTargetScale(PreprocessingOptions options, int[] rows) {
        if (dataset.getTask() != Task.REGRESSION) {
            return TargetScale.IDENTITY;
        }
        double[] targets = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            targets[i] = dataset.getTargets()[rows[i]];
        }
        return TargetScale.fit(targets, options.targetScaling());
    }

    /** Each side of {@code split} is shuffled separately, so that the validation rows stay stratified. */
    private double[] shuffleTargets(Split split, RandomStreams randomStreams) {
        UniformRandomProvider random = randomStreams.createStream("shuffle_target");
        double[] targets = dataset.getTargets().clone();
        for (int[] rows : List.of(split.training(), split.test())) {
            int[] sourceRows = rows.clone();
            RandomStreams.shuffle(sourceRows, random);
            for (int i = 0; i < rows.length; i++) {
                targets[rows[i]] = dataset.getTargets()[sourceRows[i]];
            }
        }
        return targets;
    }

    private Examples createExamples(
            FittedPreprocessing preprocessing, PreprocessingOptions options, int[] rows, double[] allTargets) {
        float[] targets = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            targets[i] = preprocessing.targetScale().scaleTarget(allTargets[rows[i]]);
        }
        float[] weights = new float[rows.length];
        if (options.balanceClasses()) {
            computeBalancedWeights(targets, weights);
        } else {
            Arrays.fill(weights, 1);
        }
        return new Examples(preprocessing.transformExtracted(dataset.getInputs(), rows), targets, weights);
    }

    /** The weight of a row is rows / (classes present x rows of its class), as in scikit-learn. */
    private void computeBalancedWeights(float[] classes, float[] weights) {
        int[] counts = new int[dataset.getClasses().size()];
        int presentClassCount = 0;
        for (float label : classes) {
            presentClassCount += counts[(int) label]++ == 0 ? 1 : 0;
        }
        for (int i = 0; i < classes.length; i++) {
            weights[i] = (float) (classes.length / ((double) presentClassCount * counts[(int) classes[i]]));
        }
    }
}
