package org.plastigrid.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.statistics.Spread;

/**
 * The selection bias of the best configuration's score, by the bootstrap bias correction of Tsamardinos, Greasidou and
 * Borboudakis (2018): select the best on a resample of the rows, and score it on the out-of-bag rows.
 */
public final class SelectionBiasEstimator {
    private static final int MAX_RESAMPLE_COUNT = 500;
    private static final int MIN_RESAMPLE_COUNT = 20;
    private static final double MAX_SCORED_ROW_COUNT = 1e7;

    private SelectionBiasEstimator() {}

    /**
     * In the ranking metric's units, and 0 or more. Empty for a metric that does not follow from test predictions.
     *
     * @param candidates each one's test predictions over the same runs, joined in the same order
     */
    public static OptionalDouble estimate(Protocol protocol, List<Predictions> candidates) {
        Dataset dataset = protocol.getDataset();
        Metric metric = protocol.metric();
        int[] units = assignUnits(protocol, candidates.getFirst().rowNumbers());
        int unitCount = Arrays.stream(units).max().orElse(0) + 1;
        boolean byRow = metric == Metric.ACCURACY || metric == Metric.RMSE;

        List<ToDoubleFunction<int[]>> scorers = candidates.stream()
                .map(candidate -> byRow
                        ? createRowMeanScorer(candidate, units, unitCount, metric)
                        : createRescorer(candidate, units, dataset, metric))
                .<ToDoubleFunction<int[]>>map(score -> weights -> metric.orient(score.applyAsDouble(weights)))
                .toList();
        double resampleLimit = MAX_SCORED_ROW_COUNT / candidates.size() / (byRow ? unitCount : units.length);
        return estimate(
                scorers, unitCount, (int) Math.max(MIN_RESAMPLE_COUNT, Math.min(MAX_RESAMPLE_COUNT, resampleLimit)));
    }

    /** A scorer maps the bootstrap weights of the {@code units} to a score, where higher is better. */
    static OptionalDouble estimate(List<ToDoubleFunction<int[]>> scorers, int units, int resampleCount) {
        int[] weights = new int[units];
        Arrays.fill(weights, 1);
        ToDoubleFunction<int[]> overallBest = selectBest(scorers, weights);
        UniformRandomProvider random = new RandomStreams(0, 0).createStream("bootstrap");
        Spread.Builder losses = new Spread.Builder();
        for (int resample = 0; resample < resampleCount; resample++) {
            Arrays.fill(weights, 0);
            for (int draw = 0; draw < units; draw++) {
                weights[random.nextInt(units)]++;
            }
            int[] outOfBag =
                    Arrays.stream(weights).map(weight -> weight == 0 ? 1 : 0).toArray();
            // The overall best's out-of-bag score averages to its score on all rows, and shares the other's noise.
            losses.add(overallBest.applyAsDouble(outOfBag)
                    - selectBest(scorers, weights).applyAsDouble(outOfBag));
        }
        double mean = losses.build().mean();
        return Double.isNaN(mean) ? OptionalDouble.empty() : OptionalDouble.of(Math.max(0, mean));
    }

    private static ToDoubleFunction<int[]> selectBest(List<ToDoubleFunction<int[]>> scorers, int[] weights) {
        ToDoubleFunction<int[]> best = scorers.getFirst();
        double maxScore = Double.NEGATIVE_INFINITY;
        for (ToDoubleFunction<int[]> scorer : scorers) {
            double value = scorer.applyAsDouble(weights);
            if (value > maxScore) {
                maxScore = value;
                best = scorer;
            }
        }
        return best;
    }

    /** The resampling unit of each prediction, numbered from 0: its row, or that row's group. */
    private static int[] assignUnits(Protocol protocol, int[] rowNumbers) {
        Dataset dataset = protocol.getDataset();
        // The row numbers of a test file are not those of main rows, which alone have groups.
        int[] groups = protocol.isTestedOnTestFile() ? new int[0] : protocol.getGroups();
        int[] keys = groups.length == 0
                ? rowNumbers
                : Arrays.stream(rowNumbers)
                        .map(number -> groups[Arrays.binarySearch(dataset.getRowNumbers(), 0, groups.length, number)])
                        .toArray();
        int[] distinct = Arrays.stream(keys).distinct().sorted().toArray();
        return Arrays.stream(keys)
                .map(key -> Arrays.binarySearch(distinct, key))
                .toArray();
    }

    /** The default metrics are means over rows, so a resample needs only each unit's sum. */
    private static ToDoubleFunction<int[]> createRowMeanScorer(
            Predictions predictions, int[] units, int unitCount, Metric metric) {
        double[] sums = new double[unitCount];
        int[] sizes = new int[unitCount];
        for (int row = 0; row < units.length; row++) {
            double error = predictions.predicted()[row] - predictions.actual()[row];
            sums[units[row]] += metric == Metric.RMSE ? error * error : error == 0 ? 1 : 0;
            sizes[units[row]]++;
        }
        return weights -> {
            double sum = 0;
            long size = 0;
            for (int unit = 0; unit < unitCount; unit++) {
                sum += weights[unit] * sums[unit];
                size += (long) weights[unit] * sizes[unit];
            }
            return metric == Metric.RMSE ? Math.sqrt(sum / size) : sum / size;
        };
    }

    private static ToDoubleFunction<int[]> createRescorer(
            Predictions predictions, int[] units, Dataset dataset, Metric metric) {
        int width = predictions.outputs().columns();
        return weights -> {
            int[] rows = new int[Arrays.stream(units).map(unit -> weights[unit]).sum()];
            for (int row = 0, next = 0; row < units.length; next += weights[units[row++]]) {
                Arrays.fill(rows, next, next + weights[units[row]], row);
            }
            double[] actual = Arrays.stream(rows)
                    .mapToDouble(row -> predictions.actual()[row])
                    .toArray();
            MetricValues scores;
            if (rows.length == 0 || dataset.getTask() == Task.UNLABELLED) {
                return Double.NaN;
            } else if (dataset.getTask() == Task.REGRESSION) {
                scores = MetricValues.ofValues(
                        Arrays.stream(rows)
                                .mapToDouble(row -> predictions.predicted()[row])
                                .toArray(),
                        actual);
            } else {
                Matrix outputs = new Matrix(rows.length, width);
                for (int index = 0; index < rows.length; index++) {
                    System.arraycopy(
                            predictions.outputs().values(),
                            rows[index] * width,
                            outputs.values(),
                            index * width,
                            width);
                }
                scores = MetricValues.ofClasses(
                        outputs,
                        Arrays.stream(actual).mapToInt(label -> (int) label).toArray(),
                        dataset.getPositiveClass());
            }
            return scores.metrics().getOrDefault(metric, Double.NaN);
        };
    }
}
