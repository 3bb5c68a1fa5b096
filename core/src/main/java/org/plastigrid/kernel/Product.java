package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A matrix product whose columns are vectors: product[r][c] = the sum over k of left[r][k] * right[k][c]. Each sum is one
 * chain of fused multiply-adds in the order of k, so its bits do not depend on the tiling.
 *
 * @param depth the number of terms in each sum
 * @param broadcast whether the elements of {@code left} are single floats, broadcast to all lanes, rather than vectors
 * @param rightMatrixStride 0 if all rows share {@code right}; otherwise the floats from one row's right matrix to the next
 */
public record Product(
        int rowCount,
        int columnCount,
        int depth,
        MatrixView left,
        boolean broadcast,
        MatrixView right,
        int rightMatrixStride) {

    private static final int MAX_TILE_ROW_COUNT = 4;
    private static final int MAX_TILE_COLUMN_COUNT = CpuFeatures.REGISTER_COUNT == 32 ? 6 : 3;
    /** Two multiply-adds issue per cycle with a latency of four, so eight independent sums saturate the CPU. */
    private static final int SATURATING_SUM_COUNT = 8;

    private static final KernelSignature SIGNATURE = new KernelSignature("Product");
    private static final IntArgument ROW_COUNT = SIGNATURE.declareInt("rowCount");
    private static final IntArgument ROW_INCREMENT = SIGNATURE.declareInt("rowIncrement");
    private static final IntArgument LEFT_OFFSET = SIGNATURE.declareInt("leftOffset");
    private static final IntArgument LEFT_ROW_STRIDE = SIGNATURE.declareInt("leftRowStride");
    private static final IntArgument LEFT_COLUMN_STRIDE = SIGNATURE.declareInt("leftColumnStride");
    private static final IntArgument LEFT_ROW_LENGTH = SIGNATURE.declareInt("leftRowLength");
    private static final IntArgument RIGHT_OFFSET = SIGNATURE.declareInt("rightOffset");
    private static final IntArgument RIGHT_MATRIX_STRIDE = SIGNATURE.declareInt("rightMatrixStride");
    private static final IntArgument RIGHT_ROW_STRIDE = SIGNATURE.declareInt("rightRowStride");
    private static final IntArgument EXTRA_OFFSET = SIGNATURE.declareInt("extraOffset");
    private static final IntArgument EXTRA_STRIDE = SIGNATURE.declareInt("extraStride");
    private static final IntArgument RESULT_OFFSET = SIGNATURE.declareInt("resultOffset");
    private static final IntArgument RESULT_STRIDE = SIGNATURE.declareInt("resultStride");

    /** A product in which all rows share {@code right}. */
    public Product(int rowCount, int columnCount, int depth, MatrixView left, boolean broadcast, MatrixView right) {
        this(rowCount, columnCount, depth, left, broadcast, right, 0);
    }

    /** Returns the kernels for {@code result = addend + product}. */
    public List<Kernel> bindAdd(Operand addend, Operand result) {
        return bindTiles(Epilogue.STORE, addend, result);
    }

    /** Returns the kernels for {@code result = result * product}, element-wise. */
    public List<Kernel> bindMultiply(Operand result) {
        return bindTiles(Epilogue.MULTIPLY, result, result);
    }

    /** Returns the kernels for {@code result = product * factor + result}, rounded twice; the factor is one vector. */
    public List<Kernel> bindScaledAdd(int factorOffset, Operand result) {
        return bindTiles(Epilogue.SCALED_ADD, new Operand(factorOffset, 0), result);
    }

    /** How the sums are combined with the result. Under {@code STORE} they start at the addend, and otherwise at 0. */
    private enum Epilogue {
        STORE,
        MULTIPLY,
        SCALED_ADD
    }

    /** @param extra the addend of {@code STORE}, or the factor of {@code SCALED_ADD} */
    private List<Kernel> bindTiles(Epilogue epilogue, Operand extra, Operand result) {
        boolean isTall = broadcast && columnCount == 1;
        int height = rightMatrixStride != 0
                ? 1
                : computeTileSize(rowCount, isTall ? SATURATING_SUM_COUNT : MAX_TILE_ROW_COUNT);
        int width = computeTileSize(columnCount, height == 1 ? SATURATING_SUM_COUNT : MAX_TILE_COLUMN_COUNT);
        List<Kernel> kernels = new ArrayList<>();
        for (int column = 0; column < columnCount; column += width) {
            int extraShift = epilogue == Epilogue.SCALED_ADD ? 0 : column * LANE_COUNT;
            for (int row = 0; row < rowCount; ) {
                Tile tile = new Tile(
                        Math.min(height, rowCount - row),
                        Math.min(width, columnCount - column),
                        broadcast,
                        height > 1 && (isTall || left.rowStride() <= LANE_COUNT) ? left.rowStride() : 0,
                        columnCount - column == 1 ? 0 : right.columnStride(),
                        epilogue);
                int tiledRowCount = (rowCount - row) / tile.rowCount * tile.rowCount;
                kernels.add(SIGNATURE
                        .newBinder()
                        .set(ROW_COUNT, tiledRowCount)
                        .set(ROW_INCREMENT, tile.rowCount)
                        .set(LEFT_OFFSET, left.getOffset(row, 0))
                        .set(LEFT_ROW_STRIDE, left.rowStride())
                        .set(LEFT_COLUMN_STRIDE, left.columnStride())
                        .set(LEFT_ROW_LENGTH, depth * left.columnStride())
                        .set(RIGHT_OFFSET, right.getOffset(0, column))
                        .set(RIGHT_MATRIX_STRIDE, rightMatrixStride)
                        .set(RIGHT_ROW_STRIDE, right.rowStride())
                        .set(EXTRA_OFFSET, extra.getRowOffset(row) + extraShift)
                        .set(EXTRA_STRIDE, extra.stride())
                        .set(RESULT_OFFSET, result.getRowOffset(row) + column * LANE_COUNT)
                        .set(RESULT_STRIDE, result.stride())
                        .bind(tile, tile::writeLoop));
                row += tiledRowCount;
            }
        }
        return kernels;
    }

    /** Returns the size that splits {@code total} most evenly into the fewest tiles of at most {@code maxSize}. */
    static int computeTileSize(int total, int maxSize) {
        return Math.ceilDiv(total, Math.ceilDiv(total, maxSize));
    }

    /**
     * A block of the result that stays in registers for the whole sum. Its kernel repeats it over the rows.
     *
     * @param leftRowStride 0 to read it at run time. A constant is faster, but each value is another kernel to warm up.
     */
    private record Tile(
            int rowCount,
            int columnCount,
            boolean broadcast,
            int leftRowStride,
            int rightColumnStride,
            Epilogue epilogue) {
        void writeLoop(KernelSourceBuilder code) {
            code.beginLoop("row");
            String[][] sums = writeInitialSums(code);
            code.addLine(
                    "int a = $ + row * $, end = a + $, b = $ + row * $;",
                    LEFT_OFFSET,
                    LEFT_ROW_STRIDE,
                    LEFT_ROW_LENGTH,
                    RIGHT_OFFSET,
                    RIGHT_MATRIX_STRIDE);
            code.addLine("do {");
            writeStep(code, sums);
            code.addLine("b += $;", RIGHT_ROW_STRIDE);
            code.endLoop("a", LEFT_COLUMN_STRIDE, "end");
            writeEpilogue(code, sums);
            code.endLoop("row", ROW_INCREMENT, ROW_COUNT);
        }

        private String[][] writeInitialSums(KernelSourceBuilder code) {
            boolean hasAddend = epilogue == Epilogue.STORE;
            String[][] sums = new String[rowCount][columnCount];
            for (int r = 0; r < rowCount; r++) {
                String index = hasAddend ? code.defineIndex("$ + (row + $) * $", EXTRA_OFFSET, r, EXTRA_STRIDE) : "";
                for (int c = 0; c < columnCount; c++) {
                    sums[r][c] = hasAddend ? code.load("$ + $", index, c * LANE_COUNT) : code.defineZero();
                }
            }
            return sums;
        }

        /** Iterates along the longer side, so that only the shorter side's vectors occupy registers beside the sums. */
        private void writeStep(KernelSourceBuilder code, String[][] sums) {
            String leftIndex = leftRowStride == 0 ? "a" : code.defineIndex("a");
            Object stride = leftRowStride == 0 ? LEFT_ROW_STRIDE : leftRowStride;
            String rightIndex = code.defineIndex("b");
            Map<Integer, String> lefts = new HashMap<>();
            Map<Integer, String> rights = new HashMap<>();
            for (int cell = 0; cell < rowCount * columnCount; cell++) {
                int r = rowCount > columnCount ? cell / columnCount : cell % rowCount;
                int c = rowCount > columnCount ? cell % columnCount : cell / rowCount;
                code.accumulate(
                        sums[r][c],
                        lefts.computeIfAbsent(
                                r, _ -> code.loadOrBroadcast(broadcast, "$ + $ * $", leftIndex, r, stride)),
                        rights.computeIfAbsent(c, _ -> code.load("$ + $", rightIndex, c * rightColumnStride)));
            }
        }

        private void writeEpilogue(KernelSourceBuilder code, String[][] sums) {
            String factor = epilogue == Epilogue.SCALED_ADD ? code.load("$", EXTRA_OFFSET) : "";
            for (int r = 0; r < rowCount; r++) {
                String index = code.defineIndex("$ + (row + $) * $", RESULT_OFFSET, r, RESULT_STRIDE);
                for (int c = 0; c < columnCount; c++) {
                    String address = index + " + " + c * LANE_COUNT;
                    String value = switch (epilogue) {
                        case STORE -> sums[r][c];
                        case MULTIPLY -> code.defineFloats("$.mul($)", sums[r][c], code.load(address));
                        case SCALED_ADD ->
                            code.defineFloats(
                                    "$.add($)", code.defineFloats("$.mul($)", sums[r][c], factor), code.load(address));
                    };
                    code.store(value, address);
                }
            }
        }
    }
}
