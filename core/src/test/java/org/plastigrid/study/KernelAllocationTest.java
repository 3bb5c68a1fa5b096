package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.kernel.CpuFeatures;

/**
 * If C2 fails to intrinsify a kernel, results stay correct but every vector is heap-allocated, which this test detects.
 */
class KernelAllocationTest {
    private static final String ONE_VECTOR = "seeds: " + CpuFeatures.LANE_COUNT + ", ";

    /** The largest kernels of each kind. */
    private static final List<String> STUDIES = List.of(
            ONE_VECTOR + "grid: {hidden: 8, weight_decay: 0.001, activation: [gelu, softplus], steepness: 2",
            ONE_VECTOR + "grid: {hidden: 6, weight_decay: 0.001",
            ONE_VECTOR + "grid: {hidden: 12, weight_decay: 0.001, trainer: adam",
            ONE_VECTOR + "grid: {hidden: 12, weight_decay: 0.001, momentum: 0.5",
            "seeds: 1, grid: {hidden: 128-96, weight_decay: 0.001",
            "seeds: 1, grid: {hidden: 96, batch_size: 32");

    private static final int EPOCH_COUNT = 10;
    private static final int MIN_ATTEMPT_COUNT = 3;

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void allocatesNoVectorsWithBoundsChecksOffOrOn(int boundsCheckMode) throws Exception {
        // Type profiles are off, because their content at compile time is nondeterministic.
        List<String> bytesPerRow = ChildJvm.runMain(
                KernelAllocationTest.class,
                true,
                "-XX:-UseTypeProfile",
                "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=" + boundsCheckMode);
        // An epoch itself allocates about 20 bytes per row, and one boxed vector adds 48 or more.
        assertThat(bytesPerRow).hasSameSizeAs(STUDIES).allMatch(bytes -> Double.parseDouble(bytes) < 48);
    }

    public static void main(String[] arguments) {
        for (String study : STUDIES) {
            // Warm-up allocates in some attempts, and a kernel that is not intrinsified in all of them.
            long longRunBytes = Long.MAX_VALUE;
            long shortRunBytes = Long.MAX_VALUE;
            boolean isWarmingUp = true;
            for (int attempt = 0; attempt < MIN_ATTEMPT_COUNT || isWarmingUp; attempt++) {
                longRunBytes = Math.min(longRunBytes, measureAllocatedBytes(study, 2 * EPOCH_COUNT));
                long bytes = measureAllocatedBytes(study, EPOCH_COUNT);
                isWarmingUp = bytes < shortRunBytes - EPOCH_COUNT * 512;
                shortRunBytes = Math.min(shortRunBytes, bytes);
            }
            System.out.println((longRunBytes - shortRunBytes) / (EPOCH_COUNT * 512.0));
        }
    }

    private static long measureAllocatedBytes(String study, int epochCount) {
        // 512 training rows make full batches: the kernel of a partial batch would run too rarely to be compiled.
        Experiment experiment =
                StudyFixtures.loadExperiment("{data: {path: wbcd.csv, ignore: [id]}, evaluation: {holdout: 0.2675}, "
                        + study + ", epochs: " + epochCount + "}}");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long initialBytes = threads.getCurrentThreadAllocatedBytes();
        StudyFixtures.trainAllRuns(experiment);
        return threads.getCurrentThreadAllocatedBytes() - initialBytes;
    }
}
