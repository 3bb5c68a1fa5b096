package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.RankKey;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.analysis.RunSummarizer;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.RunFiles;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.statistics.MeanConfidenceInterval;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import scala.Tuple2;

/**
 * Writes {@code summary/}. One shuffle brings each configuration's runs together in (seed, fold) order, a second sorts
 * the configurations by rank, and the driver numbers and writes them a partition at a time.
 */
final class SummaryJob {
    private static final int CONFIGURATIONS_PER_TASK = 20_000;

    private SummaryJob() {}

    /** Returns the ranked summaries of each data set. */
    static List<RankedSummaries> run(
            JavaSparkContext spark,
            Broadcast<SerializedPlan> planBroadcast,
            Plan plan,
            RunFiles files,
            ExclusiveWriter writer)
            throws IOException {
        HashSet<String> columns = new HashSet<>(files.columns());
        plan.experiments()
                .forEach(
                        experiment -> columns.add(experiment.protocol().metric().getKey()));
        RunPartitioner partitioner = new RunPartitioner(plan);
        spark.setJobDescription("summary");
        JavaPairRDD<Long, double[]> runs = RunRdds.read(spark, planBroadcast, files)
                .mapPartitionsToPair(stored -> {
                    List<RunSummarizer> summarizers = planBroadcast.value().getPlan().experiments().stream()
                            .map(experiment -> new RunSummarizer(experiment.protocol(), selectColumns(columns)))
                            .toList();
                    return PartitionStreams.of(stored)
                            .map(run -> new Tuple2<>(
                                    partitioner.getRunNumber(run.experimentIndex(), run.runIndex()),
                                    summarizers.get(run.experimentIndex()).encode(run.result())))
                            .iterator();
                });
        JavaPairRDD<SummarySortKey, ConfigurationSummary> summaries =
                JavaPairRDD.fromJavaRDD(runs.repartitionAndSortWithinPartitions(partitioner)
                        .mapPartitionsWithIndex(
                                (partition, sorted) -> summarizePartition(
                                        planBroadcast.value().getPlan(),
                                        partitioner,
                                        partition,
                                        selectColumns(columns),
                                        sorted),
                                false));
        int taskCount = (int) (1 + plan.getConfigurationCount() / CONFIGURATIONS_PER_TASK);
        RankAssigner rankAssigner = new RankAssigner(plan, selectColumns(columns));
        writer.publishTable(
                "summary",
                SummaryRow.createColumns(plan, selectColumns(columns)),
                PartitionStreams.of(summaries.sortByKey(true, taskCount).toLocalIterator())
                        .map(rankAssigner::createRow)
                        .iterator());
        return rankAssigner.rankedSummaries;
    }

    private static List<MetricColumn> selectColumns(Set<String> columns) {
        return Stream.concat(
                        MetricColumn.SCORES.stream().filter(score -> columns.contains(score.name())),
                        Stream.of(MetricColumn.EPOCHS_RUN))
                .toList();
    }

    private static int indexOfMetric(Metric metric, List<MetricColumn> metricColumns) {
        return metricColumns.stream().map(MetricColumn::name).toList().indexOf(metric.getKey());
    }

    private static Iterator<Tuple2<SummarySortKey, ConfigurationSummary>> summarizePartition(
            Plan plan,
            RunPartitioner partitioner,
            int partition,
            List<MetricColumn> metricColumns,
            Iterator<Tuple2<Long, double[]>> sorted) {
        int experimentIndex = partitioner.getExperimentIndex(partition);
        Experiment experiment = plan.experiments().get(experimentIndex);
        Metric metric = experiment.protocol().metric();
        RunSummarizer summarizer = new RunSummarizer(experiment.protocol(), metricColumns);
        long runsPerConfiguration = experiment.runsPerConfiguration();
        List<Tuple2<SummarySortKey, ConfigurationSummary>> summaries = new ArrayList<>();
        Tuple2<Long, double[]> run = sorted.hasNext() ? sorted.next() : null;
        long previous = -1;
        for (long first = partitioner.getFirstRunNumber(partition);
                first < partitioner.getFirstRunNumber(partition + 1);
                first += runsPerConfiguration) {
            RunSummarizer.Accumulator accumulator = summarizer.createAccumulator();
            for (;
                    run != null && run._1() < first + runsPerConfiguration;
                    run = sorted.hasNext() ? sorted.next() : null) {
                // A run is duplicated only if files were copied into runs/, and it still counts once.
                if (run._1() != previous) {
                    accumulator.add(run._2());
                }
                previous = run._1();
            }
            ConfigurationSummary summary = accumulator.build();
            long configuration = experiment.getConfigurationIndex(first - partitioner.getRunNumber(experimentIndex, 0));
            String configId = experiment.computeConfigId(experiment.grid().get(configuration));
            RankKey rankKey = RankKey.of(summary, metric, summarizer.getScore(summary), configId);
            summaries.add(new Tuple2<>(new SummarySortKey(experimentIndex, configuration, rankKey), summary));
        }
        return summaries.iterator();
    }

    /** Turns sorted summaries into rows. */
    private static final class RankAssigner {
        private final Plan plan;
        private final List<Integer> scoreIndexes;
        private final List<MeanConfidenceInterval> intervals;
        private final long[] ranks;
        private final List<RankedSummaries> rankedSummaries;

        RankAssigner(Plan plan, List<MetricColumn> metricColumns) {
            this.plan = plan;
            scoreIndexes = plan.experiments().stream()
                    .map(experiment -> indexOfMetric(experiment.protocol().metric(), metricColumns))
                    .toList();
            intervals = plan.experiments().stream()
                    .map(experiment -> MeanConfidenceInterval.of(experiment.protocol()))
                    .toList();
            rankedSummaries = plan.experiments().stream()
                    .map(experiment -> new RankedSummaries(new Ranking(experiment), metricColumns))
                    .toList();
            ranks = new long[plan.experiments().size()];
        }

        SummaryRow createRow(Tuple2<SummarySortKey, ConfigurationSummary> entry) {
            int experimentIndex = entry._1().experimentIndex();
            Experiment experiment = plan.experiments().get(experimentIndex);
            ConfigurationSummary summary = entry._2();
            Spread score = summary.spreads().get(scoreIndexes.get(experimentIndex));
            long rank = ++ranks[experimentIndex];
            SummaryRow row = new SummaryRow(
                    experiment,
                    experiment.grid().get(entry._1().configurationIndex()),
                    entry._1().configId(),
                    summary,
                    score,
                    summary.runCount() == 0 ? null : rank,
                    summary.divergedCount() > 0
                            ? Double.NaN
                            : intervals
                                    .get(experimentIndex)
                                    .computeHalfWidth(summary.spreads().getLast()));
            rankedSummaries.get(experimentIndex).add(entry._1().configurationIndex(), row, rankedSummaries.size());
            return row;
        }
    }
}
