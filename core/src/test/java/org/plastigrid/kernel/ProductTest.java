package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The expected values come from scalar loops over the definition in {@link Product}'s Javadoc. */
class ProductTest {
    enum Operation {
        ADD,
        MULTIPLY,
        SCALED_ADD
    }

    enum Storage {
        ROW_MAJOR,
        LEFT_TRANSPOSED,
        RIGHT_TRANSPOSED,
        RIGHT_MATRIX_PER_ROW
    }

    @Property(tries = 120, seed = "1")
    void matchesScalarLoopsBitForBit(
            @ForAll @IntRange(min = 1, max = 11) int rowCount,
            @ForAll @IntRange(min = 1, max = 10) int columnCount,
            @ForAll @IntRange(min = 1, max = 6) int depth,
            @ForAll boolean broadcast,
            @ForAll Storage storage,
            @ForAll Operation operation,
            @ForAll long seed) {
        RandomMemory memory = new RandomMemory(seed);
        int leftSize = broadcast ? 1 : LANE_COUNT;
        boolean isLeftTransposed = storage == Storage.LEFT_TRANSPOSED;
        Operand left = isLeftTransposed
                ? memory.allocateRows(depth, rowCount * leftSize)
                : memory.allocateRows(rowCount, depth * leftSize);
        int leftRowStride = isLeftTransposed ? leftSize : left.stride();
        int leftColumnStride = isLeftTransposed ? left.stride() : leftSize;
        boolean isRightTransposed = storage == Storage.RIGHT_TRANSPOSED;
        Operand right = isRightTransposed
                ? memory.allocateRows(columnCount, depth * LANE_COUNT)
                : memory.allocateRows(rowCount * depth, columnCount * LANE_COUNT);
        int rightRowStride = isRightTransposed ? LANE_COUNT : right.stride();
        int rightColumnStride = isRightTransposed ? right.stride() : LANE_COUNT;
        int rightMatrixStride = storage == Storage.RIGHT_MATRIX_PER_ROW ? depth * right.stride() : 0;
        Operand addend = memory.allocateRows(rowCount, columnCount * LANE_COUNT);
        Operand result = memory.allocateRows(rowCount, columnCount * LANE_COUNT);
        int factorOffset = memory.allocateRows(1, LANE_COUNT).offset();

        float[] expected = memory.copyArray();
        for (int row = 0; row < rowCount; row++) {
            for (int index = 0; index < columnCount * LANE_COUNT; index++) {
                int lane = index % LANE_COUNT;
                int leftStart = left.offset() + row * leftRowStride + (broadcast ? 0 : lane);
                int rightStart =
                        right.offset() + row * rightMatrixStride + index / LANE_COUNT * rightColumnStride + lane;
                float sum = operation == Operation.ADD ? expected[addend.getRowOffset(row) + index] : 0;
                for (int k = 0; k < depth; k++) {
                    sum = Math.fma(
                            expected[leftStart + k * leftColumnStride], expected[rightStart + k * rightRowStride], sum);
                }
                int target = result.getRowOffset(row) + index;
                expected[target] = switch (operation) {
                    case ADD -> sum;
                    case MULTIPLY -> sum * expected[target];
                    case SCALED_ADD -> sum * expected[factorOffset + lane] + expected[target];
                };
            }
        }

        Product product = new Product(
                rowCount,
                columnCount,
                depth,
                new MatrixView(left.offset(), leftRowStride, leftColumnStride),
                broadcast,
                new MatrixView(right.offset(), rightRowStride, rightColumnStride),
                rightMatrixStride);
        memory.assertKernelsProduce(
                switch (operation) {
                    case ADD -> product.bindAdd(addend, result);
                    case MULTIPLY -> product.bindMultiply(result);
                    case SCALED_ADD -> product.bindScaledAdd(factorOffset, result);
                },
                expected);
    }
}
