package org.plastigrid.spark.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.PreprocessingPlan;
import org.plastigrid.study.PreprocessingTask;
import org.plastigrid.study.PreprocessingTask.Extraction;
import org.plastigrid.study.PreprocessingTask.Reduction;
import org.plastigrid.training.FeatureTable;
import org.plastigrid.training.PreprocessingResults;
import org.plastigrid.training.SplitKey;

/**
 * Distributes the preprocessing that pending runs share over the executors, so that each image is filtered once and
 * each split has its inputs reduced once.
 */
public final class PreprocessingJob {
    private static final int TASKS_PER_CORE = 4;

    private final SparkContextProvider contextProvider;
    private final Plan plan;
    private final Consumer<String> log;

    private PreprocessingJob(SparkContextProvider contextProvider, Plan plan, Consumer<String> log) {
        this.contextProvider = contextProvider;
        this.plan = plan;
        this.log = log;
    }

    /** Returns results for each experiment of {@code plan}; they are empty where no pending run needs any. */
    public static List<PreprocessingResults> run(
            SparkContextProvider contextProvider, Plan plan, PendingRuns pendingRuns, Consumer<String> log) {
        List<PreprocessingPlan> tasks = new ArrayList<>(
                Collections.nCopies(plan.experiments().size(), new PreprocessingPlan(List.of(), List.of())));
        pendingRuns.experiments().forEach(pending -> tasks.set(pending.experimentIndex(), pending.planPreprocessing()));
        PreprocessingJob job = new PreprocessingJob(contextProvider, plan, log);
        return job.addReductions(tasks, job.extractFeatures(tasks));
    }

    private List<PreprocessingResults> extractFeatures(List<PreprocessingPlan> tasks) {
        if (tasks.stream().map(PreprocessingPlan::extractions).allMatch(List::isEmpty)) {
            return Collections.nCopies(tasks.size(), PreprocessingResults.EMPTY);
        }
        Broadcast<SerializedPlan> broadcastPlan =
                startPhase("extracting features").broadcast(new SerializedPlan(plan));
        List<PreprocessingResults> results = IntStream.range(0, tasks.size())
                .mapToObj(index ->
                        extractFeatures(broadcastPlan, index, tasks.get(index).extractions()))
                .toList();
        broadcastPlan.destroy();
        return results;
    }

    private PreprocessingResults extractFeatures(
            Broadcast<SerializedPlan> broadcastPlan, int experimentIndex, List<Extraction> tasks) {
        Experiment experiment = plan.experiments().get(experimentIndex);
        Map<FeatureExtractor, FeatureTable.Builder> builders = new HashMap<>();
        for (List<Extraction> job :
                splitIntoJobs(tasks, contextProvider.getResultLimits().jobBytes())) {
            Iterator<double[][]> blocks = parallelize(job)
                    .map(task -> task.extractBlock(
                            broadcastPlan.value().getPlan().experiments().get(experimentIndex)))
                    .collect()
                    .iterator();
            for (Extraction task : job) {
                builders.computeIfAbsent(
                                task.getExtractor(experiment),
                                extractor -> new FeatureTable.Builder(
                                        experiment.getDataset().getInputs(), extractor))
                        .addBlock(task.firstRow(), blocks.next());
            }
        }
        Map<FeatureExtractor, FeatureTable> features = new HashMap<>();
        builders.forEach((extractor, builder) -> builder.build().ifPresent(table -> features.put(extractor, table)));
        return new PreprocessingResults(features, Map.of());
    }

    private List<PreprocessingResults> addReductions(
            List<PreprocessingPlan> tasks, List<PreprocessingResults> extracted) {
        if (tasks.stream().map(PreprocessingPlan::reductions).allMatch(List::isEmpty)) {
            return extracted;
        }
        RunnerPoolProvider pools =
                RunnerPoolProvider.create(startPhase("reducing each split's inputs"), plan, extracted);
        List<PreprocessingResults> results = IntStream.range(0, tasks.size())
                .mapToObj(index -> new PreprocessingResults(
                        extracted.get(index).features(),
                        fitReductions(pools, index, tasks.get(index).reductions())))
                .toList();
        pools.release();
        return results;
    }

    private Map<SplitKey, List<DimensionReduction>> fitReductions(
            RunnerPoolProvider pools, int experimentIndex, List<Reduction> tasks) {
        Map<SplitKey, List<DimensionReduction>> reductions = new HashMap<>();
        for (List<Reduction> job :
                splitIntoJobs(tasks, contextProvider.getResultLimits().jobBytes())) {
            parallelize(job)
                    .glom()
                    .map(partition -> fitPartition(pools.getPool(), experimentIndex, partition))
                    .collect()
                    .forEach(results -> reductions.putAll(results.reductions()));
        }
        return reductions;
    }

    private static PreprocessingResults fitPartition(RunnerPool pool, int experimentIndex, List<Reduction> tasks) {
        Experiment experiment = pool.getExperiment(experimentIndex);
        return pool.fitReductions(
                experimentIndex,
                tasks.stream().map(task -> experiment.getRun(task.runIndex())).toList());
    }

    private JavaSparkContext startPhase(String description) {
        log.accept(description);
        JavaSparkContext spark = contextProvider.getContext();
        spark.setJobDescription(description);
        return spark;
    }

    private <T extends PreprocessingTask> JavaRDD<T> parallelize(List<T> tasks) {
        // Kryo's buffer must hold the complete result of a partition.
        long resultBytes =
                tasks.stream().mapToLong(PreprocessingTask::resultBytes).sum();
        long partitionCount = Math.max(
                (long) TASKS_PER_CORE * contextProvider.getCoreCount(),
                resultBytes / contextProvider.getResultLimits().taskBytes());
        return contextProvider.getContext().parallelize(tasks, Math.clamp(partitionCount, 1, tasks.size()));
    }

    /** Groups tasks so that each group's results fit {@code jobBytes}. A larger task is omitted and left to the runners. */
    static <T extends PreprocessingTask> List<List<T>> splitIntoJobs(List<T> tasks, long jobBytes) {
        List<List<T>> jobs = new ArrayList<>();
        long freeBytes = 0;
        for (T task : tasks) {
            if (task.resultBytes() <= jobBytes) {
                if (task.resultBytes() > freeBytes) {
                    jobs.add(new ArrayList<>());
                    freeBytes = jobBytes;
                }
                jobs.getLast().add(task);
                freeBytes -= task.resultBytes();
            }
        }
        return jobs;
    }
}
