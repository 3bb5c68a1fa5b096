package org.plastigrid.spark.store;

import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of run indexes: a bit set whose pages are allocated on demand. */
public final class RunSet {
    private static final int PAGE_SIZE = 1 << 16;

    private final NavigableMap<Long, BitSet> pages = new TreeMap<>();
    private long size;

    /** Returns whether the run was absent. */
    public boolean add(long runIndex) {
        BitSet page = pages.computeIfAbsent(runIndex / PAGE_SIZE, _ -> new BitSet());
        int bit = (int) (runIndex % PAGE_SIZE);
        if (page.get(bit)) {
            return false;
        }
        page.set(bit);
        size++;
        return true;
    }

    public void addAll(RunSet other) {
        other.pages.forEach((pageIndex, added) -> {
            BitSet page = pages.computeIfAbsent(pageIndex, _ -> new BitSet());
            size -= page.cardinality();
            page.or(added);
            size += page.cardinality();
        });
    }

    public long getSize() {
        return size;
    }

    /** The smallest index not below {@code from} that is not in the set. */
    public long findNextAbsent(long from) {
        for (long runIndex = from; ; runIndex = (runIndex / PAGE_SIZE + 1) * PAGE_SIZE) {
            BitSet page = pages.get(runIndex / PAGE_SIZE);
            int bit = page == null ? (int) (runIndex % PAGE_SIZE) : page.nextClearBit((int) (runIndex % PAGE_SIZE));
            if (bit < PAGE_SIZE) {
                return runIndex / PAGE_SIZE * PAGE_SIZE + bit;
            }
        }
    }

    /** The smallest index not below {@code from} that is in the set, or {@link Long#MAX_VALUE}. */
    public long findNextPresent(long from) {
        for (Map.Entry<Long, BitSet> page :
                pages.tailMap(from / PAGE_SIZE, true).entrySet()) {
            long start = page.getKey() * PAGE_SIZE;
            int bit = page.getValue().nextSetBit((int) Math.max(0, from - start));
            if (bit >= 0) {
                return start + bit;
            }
        }
        return Long.MAX_VALUE;
    }
}
