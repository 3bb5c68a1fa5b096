package org.plastigrid.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.PreprocessingOptions;
import org.plastigrid.training.PreparedSplit;
import org.plastigrid.training.PreparedSplitCache;
import org.plastigrid.training.PreprocessingCache;
import org.plastigrid.training.SplitKey;
import org.plastigrid.training.SplitPreprocessor;

/** Trains and scores runs on one thread. Reuse it between calls: it retains its trainers and recently prepared splits. */
public final class Runner {
    /** The models of one batch may take the cache size divided by this, or {@link #MIN_MODEL_BYTES}. */
    public static final int MODEL_BUDGET_DIVISOR = 4;

    static final long MIN_MODEL_BYTES = 16 << 20;

    /** Two vectors of runs on the widest processor. */
    private static final int VECTOR_PAIR_RUN_COUNT = 32;

    private static final long MAX_CACHE_BYTES = 128 << 20;
    private static final int MAX_BATCH_RUN_COUNT = 1024;

    private interface ResultMapper<T> {
        T map(Run run, PreparedSplit split, TrainingResult trainingResult);
    }

    private final DatasetShape shape;
    private final long cacheBytes;
    private final PreparedSplitCache splitCache;
    private final Function<ModelFamily, Trainer> trainerFactory;
    private final Map<String, Trainer> trainersByFamilyName = new HashMap<>();

    /** Creates a runner that computes its own features and dimension reductions. */
    public Runner(Protocol protocol) {
        this(new PreprocessingCache(protocol), MemoryBudget.ofCurrentJvm());
    }

    /** Creates a runner that shares features and dimension reductions with other users of {@code preprocessing}. */
    public Runner(PreprocessingCache preprocessing, MemoryBudget budget) {
        this(preprocessing, budget, getDefaultCacheBytes(budget));
    }

    /** @param cacheBytes the limit on prepared splits to retain, 0 or more; like {@code budget}, it affects only the speed */
    public Runner(PreprocessingCache preprocessing, MemoryBudget budget, long cacheBytes) {
        this(preprocessing, budget, cacheBytes, family -> family.newTrainer(budget));
    }

    Runner(
            PreprocessingCache preprocessing,
            MemoryBudget budget,
            long cacheBytes,
            Function<ModelFamily, Trainer> trainerFactory) {
        if (cacheBytes < 0) {
            throw new IllegalArgumentException("cacheBytes is " + cacheBytes + ", but must be at least 0");
        }
        this.cacheBytes = cacheBytes;
        this.trainerFactory = trainerFactory;
        shape = preprocessing.getProtocol().getShape();
        splitCache = new PreparedSplitCache(new SplitPreprocessor(preprocessing, budget, false), cacheBytes);
    }

    /** Returns a cache size with which the runners of all threads fit in a quarter of the heap. */
    public static long getDefaultCacheBytes(MemoryBudget budget) {
        return Math.min(MAX_CACHE_BYTES, budget.getBytesPerThread() / 4);
    }

    /** Returns a result for each run, in order. No result depends on the other runs in the list. */
    public List<RunResult> run(List<Run> runs) {
        return train(runs, RunScorer::scoreRun);
    }

    /** Returns each run's test predictions, or empty if it has no model. Far faster than a {@link Replay} of each. */
    public List<Optional<Predictions>> predict(List<Run> runs) {
        return train(runs, (_, split, trainingResult) -> predictTestRows(split, trainingResult));
    }

    /** Like {@link #predict}, but passes the predictions to {@code action} and retains none. Skips runs without a model. */
    public void forEachPrediction(List<Run> runs, BiConsumer<Run, Predictions> action) {
        train(runs, (run, split, trainingResult) -> {
            predictTestRows(split, trainingResult).ifPresent(predictions -> action.accept(run, predictions));
            return run;
        });
    }

    private static Optional<Predictions> predictTestRows(PreparedSplit split, TrainingResult trainingResult) {
        return Optional.ofNullable(trainingResult.model())
                .map(model ->
                        split.test().toPredictions(model.predict(split.test().getInputs())));
    }

    private <T> List<T> train(List<Run> runs, ResultMapper<T> mapper) {
        List<T> results = new ArrayList<>(runs.size());
        while (results.size() < runs.size()) {
            int end = Math.min(runs.size(), results.size() + MAX_BATCH_RUN_COUNT);
            results.addAll(trainBatch(runs.subList(results.size(), end), mapper));
        }
        return results;
    }

    /** Trains a non-empty prefix of {@code runs} with one call to their family's trainer. */
    private <T> List<T> trainBatch(List<Run> runs, ResultMapper<T> mapper) {
        ModelFamily family = ModelFamilies.of(runs.getFirst().configuration());
        List<PreparedSplit> splits = prepareBatch(runs, family);
        List<TrainingRequest> requests = new ArrayList<>(splits.size());
        for (int index = 0; index < splits.size(); index++) {
            requests.add(splits.get(index).createRequest(runs.get(index).configuration(), null));
        }
        List<TrainingResult> trainingResults = trainersByFamilyName
                .computeIfAbsent(family.getName(), _ -> trainerFactory.apply(family))
                .train(requests);
        List<T> results = new ArrayList<>(splits.size());
        for (int index = 0; index < splits.size(); index++) {
            results.add(mapper.map(runs.get(index), splits.get(index), trainingResults.get(index)));
        }
        return results;
    }

    /** Returns a split for each of the first runs that belong to {@code family} and fit the memory limits; at least one. */
    private List<PreparedSplit> prepareBatch(List<Run> runs, ModelFamily family) {
        Configuration configuration = runs.getFirst().configuration();
        PreprocessingOptions options = PreprocessingOptions.of(configuration);
        long modelBytes = estimateModelBytes(family, configuration, options);
        long freeModelBytes = Math.max(MIN_MODEL_BYTES, cacheBytes / MODEL_BUDGET_DIVISOR);
        long splitBytes = 0;
        List<PreparedSplit> splits = new ArrayList<>();
        Map<SplitKey, PreparedSplit> splitsByKey = new HashMap<>();
        for (Run run : runs) {
            if (!run.configuration().equals(configuration)) {
                configuration = run.configuration();
                if (!ModelFamilies.of(configuration).getName().equals(family.getName())) {
                    break;
                }
                options = PreprocessingOptions.of(configuration);
                modelBytes = estimateModelBytes(family, configuration, options);
            }
            // After a full pair of vectors, start another only if all of it fits.
            int nextRunCount = splits.size() % VECTOR_PAIR_RUN_COUNT == 0 ? VECTOR_PAIR_RUN_COUNT : 1;
            if (!splits.isEmpty() && nextRunCount * modelBytes > freeModelBytes) {
                break;
            }
            freeModelBytes -= modelBytes;
            // Run.toSplitKey would parse the options again for every run.
            SplitKey key = new SplitKey(options, new RandomStreams(run.seed(), run.fold()));
            PreparedSplit split = splitsByKey.get(key);
            if (split == null) {
                if (splitBytes > cacheBytes) {
                    break;
                }
                split = splitCache.get(key);
                splitsByKey.put(key, split);
                splitBytes += split.estimateBytes();
            }
            splits.add(split);
        }
        return splits;
    }

    private long estimateModelBytes(ModelFamily family, Configuration configuration, PreprocessingOptions options) {
        return family.estimateFootprint(configuration, options.inputOptions().computeModelShape(shape))
                .bytesPerRun();
    }
}
