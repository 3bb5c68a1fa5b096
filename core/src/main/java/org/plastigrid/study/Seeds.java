package org.plastigrid.study;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.ValueType;

/** A study's seeds, in ascending order. */
public final class Seeds {
    static final Seeds DEFAULT = new Seeds(1, 10, null);

    private final long firstSeed;
    private final int count;
    private final long @Nullable [] listedSeeds;

    private Seeds(long firstSeed, int count, long @Nullable [] listedSeeds) {
        this.firstSeed = firstSeed;
        this.count = count;
        this.listedSeeds = listedSeeds;
    }

    /** Parses a count, a list, or {@code {from, to}}. */
    static Seeds from(ConfigNode node) {
        if (node.isMapping()) {
            node.requireKeysIn(List.of("from", "to"));
            int from = node.find("from")
                    .map(seed -> seed.parseAs(ValueType.ofInteger(1)))
                    .orElse(1);
            int to = node.find("to")
                    .orElseThrow(() -> node.createError("seeds has no \"to\"; write {from: 101, to: 200}"))
                    .parseAs(ValueType.ofInteger(from));
            return new Seeds(from, to - from + 1, null);
        }
        if (!node.isList()) {
            return new Seeds(1, node.parseAs(ValueType.ofInteger(1)), null);
        }
        long[] seeds = node.getItems().stream()
                .mapToLong(seed -> seed.parseAs(ValueType.ofInteger(0)))
                .sorted()
                .distinct()
                .toArray();
        if (seeds.length == 0) {
            throw node.createError("seeds is an empty list; list a seed, or give a count such as 10");
        }
        return new Seeds(seeds[0], seeds.length, seeds);
    }

    public int getCount() {
        return count;
    }

    public long get(int index) {
        return listedSeeds == null ? firstSeed + index : listedSeeds[index];
    }

    /** Returns a negative value if the study does not include {@code seed}. */
    public int indexOf(long seed) {
        if (listedSeeds != null) {
            return Arrays.binarySearch(listedSeeds, seed);
        }
        return seed >= firstSeed && seed < firstSeed + count ? (int) (seed - firstSeed) : -1;
    }
}
