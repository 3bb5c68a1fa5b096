package org.plastigrid.kernel;

/**
 * A matrix in a {@link KernelMemory}: element [r][c] starts at {@code offset + r * rowStride + c * columnStride}. A stride
 * of 0 repeats one row or column, and rows may overlap, as in a convolution.
 */
public record MatrixView(int offset, int rowStride, int columnStride) {
    public static MatrixView of(Operand rows, int columnStride) {
        return new MatrixView(rows.offset(), rows.stride(), columnStride);
    }

    public MatrixView transpose() {
        return new MatrixView(offset, columnStride, rowStride);
    }

    int getOffset(int row, int column) {
        return offset + row * rowStride + column * columnStride;
    }
}
