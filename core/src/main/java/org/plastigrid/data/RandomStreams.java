package org.plastigrid.data;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * The seeded generators of a run. A stream depends only on the seed, the fold and its purpose, so all configurations
 * have the same splits, initial values and row orders, and comparisons between them are paired.
 *
 * @param fold from 1
 */
public record RandomStreams(long seed, int fold) {
    /**
     * A new generator with the same sequence on every call. The hash code of {@code purpose} seeds it, so that string
     * must never change.
     */
    public UniformRandomProvider createStream(String purpose) {
        return new SplitMix64(mixBits(mixBits(mixBits(seed) + fold) + purpose.hashCode()));
    }

    /** Fisher-Yates in place, with one draw per element. Implemented here because results depend on its draws. */
    public static void shuffle(int[] values, UniformRandomProvider random) {
        for (int i = values.length - 1; i > 0; i--) {
            int j = (int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * (i + 1));
            int swapped = values[i];
            values[i] = values[j];
            values[j] = swapped;
        }
    }

    /**
     * The batched Fisher-Yates of Commons RNG, in place, for the row order of each epoch. Its permutation differs from
     * that of {@link #shuffle}, so a caller cannot change between them without changing results.
     *
     * @return {@code values}
     */
    public static int[] shuffleBatched(int[] values, UniformRandomProvider random) {
        return ArraySampler.shuffle(random, values);
    }

    static long mixBits(long value) {
        return new SplitMix64(value).nextLong();
    }
}
