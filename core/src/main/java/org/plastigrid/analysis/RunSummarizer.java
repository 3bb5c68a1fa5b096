package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.evaluation.FoldPooling;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.RunResult;

/**
 * Turns a configuration's runs into its {@link ConfigurationSummary}. A pooled metric has one value for each complete seed. The last
 * spread, after those of the columns, is the one that the ranking metric's interval is computed from.
 */
public final class RunSummarizer {
    private final List<MetricColumn> metricColumns;
    private final Metric rankingMetric;
    private final int rankingIndex;
    private final @Nullable FoldPooling pooling;

    /** By column; null for one that is not pooled. */
    private final @Nullable Metric[] pooledMetrics;

    /** {@code metricColumns} must include the ranking metric. */
    public RunSummarizer(Protocol protocol, List<MetricColumn> metricColumns) {
        this.metricColumns = metricColumns;
        rankingMetric = protocol.metric();
        pooling = protocol.getPooling().orElse(null);
        List<String> columns = metricColumns.stream().map(MetricColumn::name).toList();
        rankingIndex = columns.indexOf(rankingMetric.getKey());
        pooledMetrics = new Metric[metricColumns.size()];
        for (Metric metric : Metric.values()) {
            if (pooling != null && pooling.isPooled(metric) && columns.contains(metric.getKey())) {
                pooledMetrics[columns.indexOf(metric.getKey())] = metric;
            }
        }
    }

    /** Encodes what a summary needs of a run: its value in each column, 1 if it diverged, and under pooling its seed and its sums. */
    public double[] encode(RunResult result) {
        double[] sums = pooling == null
                ? new double[0]
                : pooling.computeSums(
                        result.run().seed(), result.run().fold(), result.metrics(), result.confusionJson());
        double[] encoded = new double[metricColumns.size() + (pooling == null ? 1 : 2 + sums.length)];
        for (int index = 0; index < metricColumns.size(); index++) {
            encoded[index] = metricColumns.get(index).value().applyAsDouble(result);
        }
        encoded[metricColumns.size()] = result.isDiverged() ? 1 : 0;
        if (pooling != null) {
            encoded[metricColumns.size() + 1] = (double) result.run().seed();
            System.arraycopy(sums, 0, encoded, metricColumns.size() + 2, sums.length);
        }
        return encoded;
    }

    /** The spread of the ranking metric. */
    public Spread getScore(ConfigurationSummary summary) {
        return summary.spreads().get(rankingIndex);
    }

    public Accumulator createAccumulator() {
        return new Accumulator();
    }

    /** Accumulates one configuration's encoded runs. Add them in (seed, fold) order, which fixes the result's bits. */
    public final class Accumulator {
        private final List<Spread.Builder> spreads = Stream.generate(Spread.Builder::new)
                .limit(metricColumns.size() + 1L)
                .toList();
        private final List<double[]> foldSums = new ArrayList<>();
        private double seed;
        private long runCount;
        private long divergedCount;

        private Accumulator() {}

        public void add(double[] encoded) {
            runCount++;
            divergedCount += (long) encoded[metricColumns.size()];
            for (int index = 0; index < metricColumns.size(); index++) {
                if (pooledMetrics[index] == null) {
                    spreads.get(index).add(encoded[index]);
                }
            }
            if (pooledMetrics[rankingIndex] == null) {
                spreads.getLast().add(encoded[rankingIndex]);
            }
            if (pooling != null) {
                if (encoded[metricColumns.size() + 1] != seed) {
                    finishSeed(pooling);
                    seed = encoded[metricColumns.size() + 1];
                }
                foldSums.add(Arrays.copyOfRange(encoded, metricColumns.size() + 2, encoded.length));
            }
        }

        public ConfigurationSummary build() {
            if (pooling != null) {
                finishSeed(pooling);
            }
            return new ConfigurationSummary(
                    runCount,
                    divergedCount,
                    spreads.stream().map(Spread.Builder::build).toList());
        }

        private void finishSeed(FoldPooling pooling) {
            double[][] sums = foldSums.toArray(double[][]::new);
            foldSums.clear();
            for (int index = 0; index < metricColumns.size(); index++) {
                Metric metric = pooledMetrics[index];
                if (metric != null) {
                    spreads.get(index).add(pooling.computeScore(metric, sums));
                }
            }
            if (pooledMetrics[rankingIndex] != null) {
                Arrays.stream(pooling.computePseudoValues(rankingMetric, sums)).forEach(spreads.getLast()::add);
            }
        }
    }
}
