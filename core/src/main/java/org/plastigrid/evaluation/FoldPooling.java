package org.plastigrid.evaluation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Task;

/**
 * Computes metrics from all folds of a seed together. The mean over small folds of a metric that is not a mean over rows
 * is another quantity: under leave-one-out, the mean RMSE is the MAE. Each fold contributes a vector of sums.
 */
public final class FoldPooling {
    private static final int MIN_FOLD_SIZE = 10;

    private static final int ROW_COUNT = 0;
    private static final int TARGET_SUM = 1;
    private static final int TARGET_SQUARES = 2;
    private static final int ERROR_SQUARES = 3;

    private final Dataset dataset;
    private final int foldCount;
    private final LongFunction<int[]> foldAssignments;
    private final boolean hasIncompleteFold;
    private long cachedSeed = -1;
    private double[][] cachedTargetSums = {};

    private FoldPooling(
            Dataset dataset, int foldCount, LongFunction<int[]> foldAssignments, boolean hasIncompleteFold) {
        this.dataset = dataset;
        this.foldCount = foldCount;
        this.foldAssignments = foldAssignments;
        this.hasIncompleteFold = hasIncompleteFold;
    }

    /**
     * Null if every fold is large enough for every metric. Stratification makes seed 1 typical in that respect.
     *
     * @param foldAssignments for a seed, the fold from 0 of each main row
     */
    static @Nullable FoldPooling createIfRequired(Dataset dataset, int foldCount, LongFunction<int[]> foldAssignments) {
        int[] folds = foldAssignments.apply(1);
        int[] sizes = new int[foldCount];
        double[] firstTargets = new double[foldCount];
        BitSet[] values = new BitSet[foldCount];
        Arrays.setAll(values, _ -> new BitSet());
        boolean regression = dataset.getTask() == Task.REGRESSION;
        for (int row = 0; row < folds.length; row++) {
            double target = dataset.getTargets()[row];
            if (sizes[folds[row]]++ == 0) {
                firstTargets[folds[row]] = target;
            }
            // A regression's fold is complete with two different targets.
            values[folds[row]].set(!regression ? (int) target : target == firstTargets[folds[row]] ? 0 : 1);
        }
        int required = regression ? 2 : dataset.getClasses().size();
        boolean incomplete = Arrays.stream(values).anyMatch(present -> present.cardinality() < required);
        return incomplete || Arrays.stream(sizes).anyMatch(size -> size < MIN_FOLD_SIZE)
                ? new FoldPooling(dataset, foldCount, foldAssignments, incomplete)
                : null;
    }

    public boolean isPooled(Metric metric) {
        return metric.hasFormula(
                dataset.getTask() == Task.REGRESSION ? MetricFormula.OfSquares.class : MetricFormula.OfCounts.class);
    }

    /** Whether a fold lacks a class, or has a constant target. */
    boolean hasIncompleteFold() {
        return hasIncompleteFold;
    }

    /** What one run contributes; empty if it has no scores. */
    public double[] computeSums(long seed, int fold, Map<Metric, Double> metrics, @Nullable String confusion) {
        Double mse = metrics.get(Metric.MSE);
        if (mse == null) {
            return new double[0];
        }
        if (dataset.getTask() == Task.CLASSIFICATION) {
            return new ConfusionMatrix(Objects.requireNonNull(confusion))
                    .countClasses(dataset.getPositiveClass())
                    .toVector();
        }
        double[] sums = Arrays.copyOf(getTargetSums(seed)[fold - 1], ERROR_SQUARES + 1);
        sums[ERROR_SQUARES] = mse * sums[ROW_COUNT];
        return sums;
    }

    /** The metric of a seed; NaN unless each of its folds has sums. */
    public double computeScore(Metric metric, double[][] foldSums) {
        return isComplete(foldSums) ? evaluate(metric, sumFolds(foldSums)) : Double.NaN;
    }

    /**
     * A jackknife pseudo-value for each fold (Tukey 1958), centred on the seed's score. They vary as the scores of folds
     * do, so intervals and paired tests take them in place of those. For a mean over equal folds, they are the same.
     */
    public double[] computePseudoValues(Metric metric, double[][] foldSums) {
        double score = computeScore(metric, foldSums);
        double[] values = new double[foldCount];
        if (Double.isNaN(score)) {
            Arrays.fill(values, Double.NaN);
            return values;
        }
        double[] total = sumFolds(foldSums);
        double[] rest = new double[total.length];
        double mean = 0;
        for (int fold = 0; fold < foldCount; fold++) {
            for (int index = 0; index < rest.length; index++) {
                rest[index] = total[index] - foldSums[fold][index];
            }
            double withoutFold = evaluate(metric, rest);
            values[fold] = Double.isNaN(withoutFold) ? score : withoutFold;
            mean += values[fold] / foldCount;
        }
        for (int fold = 0; fold < foldCount; fold++) {
            values[fold] = score + (foldCount - 1) * (mean - values[fold]);
        }
        return values;
    }

    private boolean isComplete(double[][] foldSums) {
        return foldSums.length == foldCount && Arrays.stream(foldSums).allMatch(sums -> sums.length > 0);
    }

    private static double[] sumFolds(double[][] foldSums) {
        double[] total = new double[foldSums[0].length];
        for (double[] sums : foldSums) {
            Arrays.setAll(total, index -> total[index] + sums[index]);
        }
        return total;
    }

    private double evaluate(Metric metric, double[] sums) {
        MetricInput input = dataset.getTask() == Task.CLASSIFICATION
                ? ClassCounts.fromVector(sums, dataset.getPositiveClass())
                : new SumsOfSquares(
                        sums[ROW_COUNT],
                        sums[ERROR_SQUARES],
                        sums[TARGET_SQUARES] - sums[TARGET_SUM] * sums[TARGET_SUM] / sums[ROW_COUNT]);
        double value = metric.compute(input);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** The folds of a seed are requested in succession, so one seed is cached. */
    private synchronized double[][] getTargetSums(long seed) {
        if (seed != cachedSeed) {
            int[] folds = foldAssignments.apply(seed);
            cachedTargetSums = new double[foldCount][TARGET_SQUARES + 1];
            for (int row = 0; row < folds.length; row++) {
                // Shifted by the first target, to avoid cancellation under a large offset.
                double target = dataset.getTargets()[row] - dataset.getTargets()[0];
                cachedTargetSums[folds[row]][ROW_COUNT]++;
                cachedTargetSums[folds[row]][TARGET_SUM] += target;
                cachedTargetSums[folds[row]][TARGET_SQUARES] += target * target;
            }
            cachedSeed = seed;
        }
        return cachedTargetSums;
    }
}
