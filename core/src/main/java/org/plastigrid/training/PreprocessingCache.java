package org.plastigrid.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Table;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.features.FeatureExtractor;

/**
 * Supplies one experiment's features and dimension reductions to the threads of one JVM. It returns the entries of its
 * {@link PreprocessingResults} without copying them, and computes any other entry once, while other threads wait.
 */
public final class PreprocessingCache {
    /** Once the cached reductions reach this size, further ones are recomputed on each request. Features always stay. */
    public static final long MAX_REDUCTION_BYTES = 64 << 20;

    private static final int BYTES_PER_ARRAY = 64;

    private final Protocol protocol;
    private final Map<FeatureExtractor, FeatureTable> features;
    private final Map<SplitKey, List<DimensionReduction>> reductions;
    private final Map<Object, Object> locksByKey = new ConcurrentHashMap<>();
    private long reductionBytes;

    public PreprocessingCache(Protocol protocol) {
        this(protocol, PreprocessingResults.EMPTY);
    }

    /** @param results computed for the same data and evaluation as {@code protocol} */
    public PreprocessingCache(Protocol protocol, PreprocessingResults results) {
        this.protocol = protocol;
        features = new ConcurrentHashMap<>(results.features());
        reductions = new ConcurrentHashMap<>(results.reductions());
        reductionBytes = reductions.values().stream()
                .mapToLong(PreprocessingCache::estimateBytes)
                .sum();
    }

    public Protocol getProtocol() {
        return protocol;
    }

    /** Returns the protocol's data set with the features of {@code extractor} as its inputs. */
    Dataset getFeatureDataset(FeatureExtractor extractor) {
        Table inputs = protocol.getDataset().getInputs();
        FeatureTable table =
                getOrCompute(features, extractor, () -> FeatureTable.extract(inputs, extractor), _ -> true);
        List<Column> columns = new ArrayList<>();
        for (String name : extractor.getFeatureNames(inputs.columns().size())) {
            columns.add(new Column.Numeric(name, table.columns()[columns.size()]));
        }
        return protocol.getDataset().withInputs(new Table(inputs.rows(), columns));
    }

    List<DimensionReduction> getReductions(SplitKey key, Supplier<List<DimensionReduction>> fitter) {
        return getOrCompute(reductions, key, fitter, this::tryReserve);
    }

    /** Locks per key, because {@code computeIfAbsent} would block unrelated keys for a whole computation. */
    private <K, V> V getOrCompute(Map<K, V> entries, K key, Supplier<V> computation, Predicate<V> shouldCache) {
        try {
            synchronized (locksByKey.computeIfAbsent(key, _ -> new Object())) {
                V value = entries.get(key);
                if (value == null) {
                    value = computation.get();
                    if (shouldCache.test(value)) {
                        entries.put(key, value);
                    }
                }
                return value;
            }
        } finally {
            locksByKey.remove(key);
        }
    }

    private synchronized boolean tryReserve(List<DimensionReduction> entry) {
        if (reductionBytes >= MAX_REDUCTION_BYTES) {
            return false;
        }
        reductionBytes += estimateBytes(entry);
        return true;
    }

    /** Estimates the heap that fitted reductions retain. */
    static long estimateBytes(List<DimensionReduction> reductions) {
        long bytes = 0;
        for (DimensionReduction reduction : reductions) {
            bytes += switch (reduction) {
                case PcaProjection projection ->
                    (1L + projection.axes().length)
                            * (BYTES_PER_ARRAY + (long) Double.BYTES * projection.mean().length);
                case FeatureSelection selection -> 3 * BYTES_PER_ARRAY + 2L * Double.BYTES * selection.order().length;
            };
        }
        return bytes;
    }
}
