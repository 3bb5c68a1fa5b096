package org.plastigrid.training;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Split;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.mlp.MlpTrainer;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.InputOptions;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.PreparedData;
import org.plastigrid.preprocess.PreprocessingFitter;
import org.plastigrid.preprocess.features.FeatureExtractor;

/** Prepares splits on one thread: features, encoding, PCA and selection. Expensive steps go through a shared cache. */
public final class SplitPreprocessor {
    private final PreprocessingCache cache;
    private final Protocol protocol;
    private final MemoryBudget budget;
    private final boolean forNewData;
    private Optional<FeatureExtractor> fitterExtractor = Optional.empty();
    private @Nullable PreprocessingFitter fitter;
    private @Nullable MlpTrainer selectionTrainer;

    /** @param forNewData as for {@link PreprocessingFitter} */
    public SplitPreprocessor(PreprocessingCache cache, MemoryBudget budget, boolean forNewData) {
        this.cache = cache;
        this.budget = budget;
        this.forNewData = forNewData;
        protocol = cache.getProtocol();
    }

    /** Prepares the protocol's split for the seed and fold of {@code key}. */
    public PreparedSplit prepareSplit(SplitKey key) {
        Split split = protocol.split(key.randomStreams());
        PreparedData encoded = encodeTrainingRows(key, split);
        List<DimensionReduction> reductions = key.options().inputOptions().hasReduction()
                ? cache.getReductions(key, () -> fitReductions(key, encoded))
                : List.of();
        return createPreparedSplit(key, split, encoded, reductions);
    }

    /** Prepares all main rows for a final model. Its reductions bypass the cache, where {@code key} denotes a split. */
    public PreparedSplit prepareAllRows(SplitKey key) {
        Split split = protocol.splitAllRows(key.randomStreams());
        PreparedData encoded = encodeTrainingRows(key, split);
        return createPreparedSplit(key, split, encoded, fitReductions(key, encoded));
    }

    /** Fits the reductions of each split, for the caches of other JVMs. It does not add them to this one's. */
    public PreprocessingResults fitReductions(List<SplitKey> keys) {
        Map<SplitKey, List<DimensionReduction>> reductions = new HashMap<>();
        for (SplitKey key : keys) {
            reductions.put(key, fitReductions(key, encodeTrainingRows(key, protocol.split(key.randomStreams()))));
        }
        return new PreprocessingResults(Map.of(), reductions);
    }

    private List<DimensionReduction> fitReductions(SplitKey key, PreparedData encoded) {
        InputOptions options = key.options().inputOptions();
        if (!options.hasComponents()) {
            return options.maxSelectedCount() > 0 ? List.of(selectInputs(key, encoded)) : List.of();
        }
        PcaProjection projection =
                PcaProjection.fit(encoded.examples().inputs(), options.componentCount(), options.varianceFraction());
        return options.maxSelectedCount() > 0
                ? List.of(projection, selectInputs(key, encoded.applyReduction(projection)))
                : List.of(projection);
    }

    private FeatureSelection selectInputs(SplitKey key, PreparedData data) {
        if (selectionTrainer == null) {
            selectionTrainer = new MlpTrainer(budget);
        }
        return new ForwardSelection(
                        protocol, data.examples(), data.split().training(), key.randomStreams(), selectionTrainer)
                .selectInputs(key.options().inputOptions().maxSelectedCount());
    }

    private PreparedData encodeTrainingRows(SplitKey key, Split split) {
        return getFitter(key).prepareData(key.options(), split.training(), key.randomStreams());
    }

    private PreparedSplit createPreparedSplit(
            SplitKey key, Split split, PreparedData encoded, List<DimensionReduction> reductions) {
        PreparedData data = encoded;
        for (DimensionReduction reduction : reductions) {
            data = data.applyReduction(reduction);
        }
        return PreparedSplit.of(protocol, getFitter(key).getDataset(), data, key.randomStreams(), split);
    }

    /** Keeps only the last fitter, since the feature keys vary slowest along a grid. */
    private PreprocessingFitter getFitter(SplitKey key) {
        Optional<FeatureExtractor> extractor = key.options().inputOptions().featureExtractor();
        if (fitter == null || !extractor.equals(fitterExtractor)) {
            Dataset dataset = extractor.map(cache::getFeatureDataset).orElse(protocol.getDataset());
            fitter = new PreprocessingFitter(dataset, protocol.getSplitter(), forNewData);
            fitterExtractor = extractor;
        }
        return fitter;
    }
}
