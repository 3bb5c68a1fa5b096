package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.study.ChildJvm;

class KernelMemoryTest {
    @Test
    void keepsValuesWhenGrowingAndZeroesThemAfterReset() {
        KernelMemory memory = KernelMemory.ofCapacity(1);
        int offset = memory.allocate(3);
        memory.copyFrom(new float[] {0, 1, 2, 3}, 1, offset, 3);
        int nextOffset = memory.allocate(10_000);
        memory.copyWithin(offset, nextOffset, 2);
        float[] actual = new float[3];
        memory.copyTo(nextOffset, actual, 0, 3);
        assertThat(actual).containsExactly(1, 2, 0);

        memory.reset();
        assertThat(memory.allocate(3)).isEqualTo(offset);
        assertThat(memory.get(offset + 2)).isZero();
    }

    /** The reference is the address that the JVM itself reports. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:-UseCompactObjectHeaders", "-XX:+UseCompactObjectHeaders"})
    void alignsFirstAllocationToCacheLine(String headerOption) throws Exception {
        List<String> output = ChildJvm.runMain(
                KernelMemoryTest.class,
                false,
                headerOption,
                "-XX:+UseG1GC",
                "-XX:-UseCompressedOops",
                "-Xshare:off",
                "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
        assertThat(Long.parseLong(output.getFirst()) % 64).isZero();
    }

    /** Prints the address of the first allocation. Without compressed pointers, a reference is an address. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        KernelMemory memory = KernelMemory.createAligned();
        int offset = memory.allocate(1);
        Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
        Object unsafe = type.getMethod("getUnsafe").invoke(null);
        long referenceOffset = type.getField("ARRAY_OBJECT_BASE_OFFSET").getLong(null);
        long arrayAddress = (Long) type.getMethod("getLong", Object.class, long.class)
                .invoke(unsafe, new Object[] {memory.getArray()}, referenceOffset);
        long headerBytes = type.getField("ARRAY_FLOAT_BASE_OFFSET").getLong(null);
        System.out.println(arrayAddress + headerBytes + (long) Float.BYTES * offset);
    }
}
