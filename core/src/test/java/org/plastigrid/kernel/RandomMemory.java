package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.List;
import java.util.Random;

/** Kernel memory that holds seeded random floats, so that a wrong offset or stride changes the result. */
final class RandomMemory {
    private final KernelMemory memory = KernelMemory.createSmall();
    private final Random random;

    RandomMemory(long seed) {
        random = new Random(seed);
    }

    /** Allocates rows of at least {@code rowLength} floats, with a random gap between them. */
    Operand allocateRows(int rowCount, int rowLength) {
        return allocateContiguousRows(rowCount, rowLength + random.nextInt(2) * LANE_COUNT);
    }

    Operand allocateContiguousRows(int rowCount, int rowLength) {
        int offset = memory.allocate(rowCount * rowLength);
        for (int index = 0; index < rowCount * rowLength; index++) {
            memory.set(offset + index, (float) random.nextGaussian());
        }
        return new Operand(offset, rowLength);
    }

    float[] copyArray() {
        return memory.getArray().clone();
    }

    /** Compares all of memory bit for bit, so a store outside the result also fails. */
    void assertKernelsProduce(List<Kernel> kernels, float[] expected) {
        Kernel.runAll(Kernel.toArray(kernels), memory);
        assertThat(memory.getArray()).isEqualTo(expected);
    }
}
