package org.plastigrid.analysis;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Split;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.FoldPooling;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;

/** The ranking metric of a model that ignores its inputs: it gives the training rows' class frequencies, or their mean. */
public final class Baseline {
    private static final int MAX_SEED_COUNT = 100;
    private static final int MAX_SCORED_ROW_COUNT = 1_000_000;

    private Baseline() {}

    /** The mean over the splits of the first seeds. Empty for a metric that such a model does not have. */
    public static OptionalDouble of(Experiment experiment) {
        Protocol protocol = experiment.protocol();
        Dataset dataset = protocol.getDataset();
        if (!dataset.getTask().hasTarget()) {
            return OptionalDouble.empty();
        }
        Metric rankingMetric = protocol.metric();
        Metric metric = rankingMetric == Metric.TRAIN_ACCURACY
                ? Metric.ACCURACY
                : rankingMetric == Metric.TRAIN_MSE ? Metric.MSE : rankingMetric;
        long maxSeedCount =
                Math.max(1, MAX_SCORED_ROW_COUNT / ((long) dataset.getInputs().rows() * protocol.getFoldCount()));
        Spread.Builder scores = new Spread.Builder();
        FoldPooling pooling = protocol.getRankingPooling().orElse(null);
        for (int seed = 0;
                seed
                        < Math.min(
                                Math.min(MAX_SEED_COUNT, maxSeedCount),
                                experiment.seeds().getCount());
                seed++) {
            double[][] foldSums = new double[protocol.getFoldCount()][];
            for (int fold = 1; fold <= protocol.getFoldCount(); fold++) {
                RandomStreams randomStreams =
                        new RandomStreams(experiment.seeds().get(seed), fold);
                Split split = protocol.split(randomStreams);
                int[] testRows = metric == rankingMetric ? split.test() : split.training();
                MetricValues foldScores = scoreConstantModel(dataset, split.training(), testRows);
                if (pooling == null) {
                    scores.add(foldScores.metrics().getOrDefault(metric, Double.NaN));
                } else {
                    foldSums[fold - 1] = pooling.computeSums(
                            randomStreams.seed(), fold, foldScores.metrics(), foldScores.confusion());
                }
            }
            if (pooling != null) {
                scores.add(pooling.computeScore(metric, foldSums));
            }
        }
        double mean = scores.build().mean();
        return Double.isNaN(mean) ? OptionalDouble.empty() : OptionalDouble.of(mean);
    }

    /** Fits the constant model on {@code trainingRows}, and scores it on {@code testRows}. */
    public static MetricValues scoreConstantModel(Dataset dataset, int[] trainingRows, int[] testRows) {
        double[] targets = dataset.getTargets();
        if (dataset.getTask() == Task.REGRESSION) {
            Spread.Builder trainingTargets = new Spread.Builder();
            Arrays.stream(trainingRows).forEach(row -> trainingTargets.add(targets[row]));
            double[] predicted = new double[testRows.length];
            Arrays.fill(predicted, trainingTargets.build().mean());
            return MetricValues.ofValues(
                    predicted,
                    Arrays.stream(testRows).mapToDouble(row -> targets[row]).toArray());
        }
        int[] counts = new int[dataset.getClasses().size()];
        Arrays.stream(trainingRows).forEach(row -> counts[(int) targets[row]]++);
        Matrix outputs = new Matrix(testRows.length, counts.length);
        for (int cell = 0; cell < outputs.values().length; cell++) {
            outputs.values()[cell] = (float) counts[cell % counts.length] / trainingRows.length;
        }
        return MetricValues.ofClasses(
                outputs, Arrays.stream(testRows).map(row -> (int) targets[row]).toArray(), dataset.getPositiveClass());
    }
}
