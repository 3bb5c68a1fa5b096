package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Gatherer;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.plastigrid.analysis.Comparison;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.MetaplasticityVariant;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.analysis.RunScores;
import org.plastigrid.spark.store.ComparisonRow;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.RunFiles;
import org.plastigrid.spark.store.StoredRun;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import scala.Tuple2;

/**
 * Writes {@code comparisons/}. Executors read the runs and sort them by {@link ComparisonSortKey}, which depends on the
 * plan alone. The driver fetches one partition at a time, at 17 bytes a run.
 */
final class ComparisonJob {
    /** The joined runs of one configuration. */
    private record Entry(ComparisonSortKey key, int experimentIndex, RunScores runs) {}

    private final List<Ranking> rankings;
    private final List<DatasetAnalysis> analyses = new ArrayList<>();
    private int finishedCount;

    private ComparisonJob(List<Ranking> rankings) {
        this.rankings = rankings;
    }

    /** Returns the finished analysis of each data set. */
    static List<DatasetAnalysis> run(
            JavaSparkContext spark,
            Broadcast<SerializedPlan> planBroadcast,
            Plan plan,
            RunFiles files,
            ExclusiveWriter writer,
            List<Ranking> rankings)
            throws IOException {
        RunPartitioner partitioner = new RunPartitioner(plan);
        long[] bestIndexes = rankings.stream()
                .mapToLong(ranking -> ranking.getConfigurationIndex(0))
                .toArray();
        spark.setJobDescription("comparisons");
        Iterator<Tuple2<ComparisonSortKey, PartialRunScores>> sorted = RunRdds.read(spark, planBroadcast, files)
                // A task reads about one file, in which a configuration's runs are adjacent.
                .mapPartitionsToPair(runs -> PartitionStreams.of(runs)
                        .gather(PartitionStreams.<StoredRun>groupAdjacent(
                                (first, run) -> run.experimentIndex() == first.experimentIndex()
                                        && run.configId().equals(first.configId())))
                        .flatMap(
                                group -> assignKeys(group, planBroadcast.value().getPlan(), partitioner, bestIndexes))
                        .iterator())
                .repartitionAndSortWithinPartitions(new ComparisonSortKey.ComparisonPartitioner(partitioner))
                .toLocalIterator();
        ComparisonJob job = new ComparisonJob(rankings);
        Stream<ComparisonRow> rows = PartitionStreams.of(sorted)
                .gather(PartitionStreams.groupAdjacent(
                        (first, next) -> next._1().equals(first._1())))
                .map(job::joinPartials)
                .gather(PartitionStreams.groupAdjacent(
                        (first, next) -> next.key().isInGroupOf(first.key())))
                .gather(Gatherer.ofSequential(
                        (_, group, downstream) -> {
                            job.addGroup(group, downstream::push);
                            return true;
                        },
                        (_, downstream) -> job.finishBefore(rankings.size(), downstream::push)));
        writer.publishTable("comparisons", ComparisonRow.COLUMNS, rows.iterator());
        return List.copyOf(job.analyses);
    }

    /** One pair for the runs of a configuration, and a second if it is its data set's best. */
    private static Stream<Tuple2<ComparisonSortKey, PartialRunScores>> assignKeys(
            List<StoredRun> runs, Plan plan, RunPartitioner partitioner, long[] bestIndexes) {
        int experimentIndex = runs.getFirst().experimentIndex();
        Experiment experiment = plan.experiments().get(experimentIndex);
        PartialRunScores partial = PartialRunScores.of(runs, experiment);
        long index = partial.configurationIndex();
        long controlIndex = MetaplasticityVariant.findControlIndex(
                runs.getFirst().result().run().configuration(), experiment.grid());
        ComparisonSortKey key = new ComparisonSortKey(
                partitioner.getRunNumber(
                        experimentIndex, experiment.getFirstRunIndex(controlIndex < 0 ? index : controlIndex)),
                controlIndex < 0 ? ComparisonSortKey.CONTROL : index);
        if (index != bestIndexes[experimentIndex]) {
            return Stream.of(new Tuple2<>(key, partial));
        }
        ComparisonSortKey bestKey =
                new ComparisonSortKey(partitioner.getRunNumber(experimentIndex, 0), ComparisonSortKey.BEST);
        return Stream.of(new Tuple2<>(key, partial), new Tuple2<>(bestKey, partial));
    }

    private Entry joinPartials(List<Tuple2<ComparisonSortKey, PartialRunScores>> pairs) {
        List<PartialRunScores> partials = pairs.stream().map(Tuple2::_2).toList();
        int experimentIndex = partials.getFirst().experimentIndex();
        return new Entry(
                pairs.getFirst()._1(),
                experimentIndex,
                PartialRunScores.join(partials, rankings.get(experimentIndex).getExperiment()));
    }

    private void addGroup(List<Entry> group, Consumer<ComparisonRow> output) {
        Entry first = group.getFirst();
        if (first.key().order() == ComparisonSortKey.BEST) {
            finishBefore(first.experimentIndex(), output);
            analyses.add(new DatasetAnalysis(rankings.get(first.experimentIndex()), first.runs()));
            return;
        }
        boolean hasControl = first.key().order() == ComparisonSortKey.CONTROL;
        List<RunScores> treatments =
                group.stream().skip(hasControl ? 1 : 0).map(Entry::runs).toList();
        DatasetAnalysis analysis = analyses.get(first.experimentIndex());
        emitRows(analysis, analysis.addGroup(hasControl ? first.runs() : null, treatments), output);
    }

    /** Finishes the analyses of the data sets before {@code endIndex}, including those that have no stored run. */
    private void finishBefore(int endIndex, Consumer<ComparisonRow> output) {
        for (; finishedCount < endIndex; finishedCount++) {
            if (analyses.size() == finishedCount) {
                analyses.add(new DatasetAnalysis(rankings.get(finishedCount), RunScores.createEmpty(-1, 0)));
            }
            DatasetAnalysis analysis = analyses.get(finishedCount);
            emitRows(analysis, analysis.finish(), output);
        }
    }

    private static void emitRows(
            DatasetAnalysis analysis, List<Comparison> comparisons, Consumer<ComparisonRow> output) {
        Experiment experiment = analysis.getRanking().getExperiment();
        comparisons.forEach(comparison -> output.accept(new ComparisonRow(experiment, comparison)));
    }
}
