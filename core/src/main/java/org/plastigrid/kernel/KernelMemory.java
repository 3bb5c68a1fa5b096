package org.plastigrid.kernel;

import java.util.Arrays;

/** A bump allocator over the one float array that kernels read and write. Offsets and lengths count floats. */
public final class KernelMemory {
    private static final int CACHE_LINE_BYTES = 64;

    /** The first element that is a whole cache line from the start of the array's header. */
    private static final int FIRST_OFFSET = (CACHE_LINE_BYTES - KernelRuntime.detectArrayHeaderBytes()) / Float.BYTES;

    /** G1 allocates an array larger than half a region at a region's start. This size qualifies for heaps to 64 GB. */
    private static final int ALIGNED_CAPACITY = 4 << 20;

    /** The initial size of {@link #createAligned}. */
    public static final long ALIGNED_BYTES = (long) Float.BYTES * ALIGNED_CAPACITY;

    private float[] array;
    private int nextOffset = FIRST_OFFSET;

    private KernelMemory(int arrayLength) {
        array = new float[arrayLength];
    }

    /** For long computations. Under G1 its vectors are aligned, which makes kernels 20 to 40% faster. */
    public static KernelMemory createAligned() {
        return new KernelMemory(ALIGNED_CAPACITY);
    }

    /** For short computations, where clearing a large array would cost more than alignment saves. */
    public static KernelMemory createSmall() {
        return ofCapacity(4096);
    }

    /** Like {@link #createSmall}, with an initial capacity of {@code floatCount}. */
    public static KernelMemory ofCapacity(int floatCount) {
        return new KernelMemory(FIRST_OFFSET + floatCount);
    }

    /** Returns the offset of {@code floatCount} zeros, padded to whole vectors. Earlier offsets stay valid. */
    public int allocate(int floatCount) {
        int offset = nextOffset;
        nextOffset = Math.addExact(nextOffset, CpuFeatures.padToLanes(floatCount));
        if (nextOffset > array.length) {
            // The spare capacity keeps the small allocations that follow a large one from copying it.
            int grownLength = (int) Math.min(nextOffset + nextOffset / 4L, Integer.MAX_VALUE - 8);
            array = Arrays.copyOf(array, Math.max(nextOffset, grownLength));
        }
        Arrays.fill(array, offset, nextOffset, 0);
        return offset;
    }

    /** Frees all allocations. */
    public void reset() {
        nextOffset = FIRST_OFFSET;
    }

    public float get(int offset) {
        return array[offset];
    }

    public void set(int offset, float value) {
        array[offset] = value;
    }

    public void fill(int offset, int length, float value) {
        Arrays.fill(array, offset, offset + length, value);
    }

    public void copyFrom(float[] source, int sourceIndex, int offset, int length) {
        System.arraycopy(source, sourceIndex, array, offset, length);
    }

    public void copyTo(int offset, float[] target, int targetIndex, int length) {
        System.arraycopy(array, offset, target, targetIndex, length);
    }

    public void copyWithin(int sourceOffset, int targetOffset, int length) {
        System.arraycopy(array, sourceOffset, array, targetOffset, length);
    }

    /** The backing array, for {@link Kernel#run} and for hot scalar loops. {@link #allocate} may replace it. */
    public float[] getArray() {
        return array;
    }
}
