package org.plastigrid.training;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An LRU cache of one thread's prepared splits. It retains a split only from its second request: a study with more
 * seeds than fit would otherwise keep each one just long enough for the garbage collector to copy it.
 */
public final class PreparedSplitCache {
    /** @param split null until the second request */
    private record Entry(long bytes, @Nullable PreparedSplit split) {}

    private final SplitPreprocessor preprocessor;
    private final long capacityBytes;
    private final Map<SplitKey, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long totalBytes;

    public PreparedSplitCache(SplitPreprocessor preprocessor, long capacityBytes) {
        this.preprocessor = preprocessor;
        this.capacityBytes = capacityBytes;
    }

    public PreparedSplit get(SplitKey key) {
        Entry entry = entries.get(key);
        if (entry != null && entry.split != null) {
            return entry.split;
        }
        boolean isFirstRequest = entry == null;
        if (isFirstRequest) {
            for (Iterator<Entry> eldest = entries.values().iterator(); totalBytes > capacityBytes; eldest.remove()) {
                totalBytes -= eldest.next().bytes;
            }
        }
        PreparedSplit split = preprocessor.prepareSplit(key);
        long bytes = split.estimateBytes();
        totalBytes += isFirstRequest ? bytes : 0;
        entries.put(key, new Entry(bytes, isFirstRequest ? null : split));
        return split;
    }
}
