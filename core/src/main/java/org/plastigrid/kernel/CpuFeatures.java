package org.plastigrid.kernel;

/** The vector unit's dimensions, as constants that the JIT folds. Speed depends on them; results do not. */
public final class CpuFeatures {
    /** Floats per vector. */
    public static final int LANE_COUNT = KernelRuntime.detectLaneCount();

    /** AVX-512 and ARM have 32 vector registers, and older x86 has 16. */
    static final int REGISTER_COUNT = LANE_COUNT == 16 || "aarch64".equals(System.getProperty("os.arch")) ? 32 : 16;

    private CpuFeatures() {}

    /** Rounds {@code floatCount} up to a multiple of {@link #LANE_COUNT}. */
    public static int padToLanes(int floatCount) {
        return (floatCount + LANE_COUNT - 1) / LANE_COUNT * LANE_COUNT;
    }
}
