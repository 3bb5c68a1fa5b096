package org.plastigrid.kernel;

/**
 * The heap that caches and size limits are derived from. No result depends on it.
 *
 * @param threadCount how many threads may each hold a cache at the same time
 */
public record MemoryBudget(long heapBytes, int threadCount) {
    /** This JVM's maximum heap, shared by all its processors. */
    public static MemoryBudget ofCurrentJvm() {
        Runtime runtime = Runtime.getRuntime();
        return new MemoryBudget(runtime.maxMemory(), runtime.availableProcessors());
    }

    public long getBytesPerThread() {
        return heapBytes / threadCount;
    }
}
