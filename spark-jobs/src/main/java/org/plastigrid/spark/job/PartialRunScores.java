package org.plastigrid.spark.job;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.plastigrid.analysis.RunScores;
import org.plastigrid.evaluation.FoldPooling;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.model.StopReason;
import org.plastigrid.spark.store.StoredRun;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.RunResult;

/**
 * The inputs of the paired tests, for those runs of a configuration that one task has read.
 *
 * @param foldSums empty unless the ranking metric is pooled
 * @param runOffsets each run's index among the configuration's runs
 */
record PartialRunScores(
        int experimentIndex,
        long configurationIndex,
        int[] runOffsets,
        double[] scores,
        int[] epochs,
        boolean[] converged,
        double[][] foldSums) {
    static PartialRunScores of(List<StoredRun> runs, Experiment experiment) {

        Metric metric = experiment.protocol().metric();
        Optional<FoldPooling> pooling = experiment.protocol().getRankingPooling();
        int count = runs.size();
        StoredRun first = runs.getFirst();
        PartialRunScores partial = new PartialRunScores(
                first.experimentIndex(),
                experiment.getConfigurationIndex(first.runIndex()),
                new int[count],
                new double[count],
                new int[count],
                new boolean[count],
                new double[pooling.isPresent() ? count : 0][]);
        for (int index = 0; index < count; index++) {
            RunResult result = runs.get(index).result();
            partial.runOffsets[index] = experiment.getRunOffset(runs.get(index).runIndex());
            partial.scores[index] = result.metrics().getOrDefault(metric, Double.NaN);
            if (pooling.isPresent()) {
                partial.foldSums[index] = pooling.get()
                        .computeSums(
                                result.run().seed(), result.run().fold(), result.metrics(), result.confusionJson());
            }
            partial.epochs[index] = result.epochsRun();
            partial.converged[index] = result.stopReason() != StopReason.EPOCHS && !result.isDiverged();
        }
        return partial;
    }

    /** Joins all partial scores of one configuration. */
    static RunScores join(List<PartialRunScores> partials, Experiment experiment) {
        int runCount = (int) experiment.runsPerConfiguration();
        RunScores runScores = RunScores.createEmpty(partials.getFirst().configurationIndex, runCount);
        partials.forEach(partial -> partial.copyInto(runScores));
        Protocol protocol = experiment.protocol();
        protocol.getRankingPooling().ifPresent(pooling -> {
            double[][] sums = new double[runCount][0];
            for (PartialRunScores partial : partials) {
                for (int index = 0; index < partial.runOffsets.length; index++) {
                    sums[partial.runOffsets[index]] = partial.foldSums[index];
                }
            }
            for (int first = 0; first < runCount; first += protocol.getFoldCount()) {
                double[] values = pooling.computePseudoValues(
                        protocol.metric(), Arrays.copyOfRange(sums, first, first + protocol.getFoldCount()));
                System.arraycopy(values, 0, runScores.scores(), first, values.length);
            }
        });
        return runScores;
    }

    private void copyInto(RunScores runScores) {
        for (int index = 0; index < runOffsets.length; index++) {
            runScores.scores()[runOffsets[index]] = scores[index];
            runScores.epochs()[runOffsets[index]] = epochs[index];
            runScores.converged()[runOffsets[index]] = converged[index];
        }
    }
}
