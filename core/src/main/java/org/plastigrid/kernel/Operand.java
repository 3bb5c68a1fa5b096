package org.plastigrid.kernel;

/**
 * Rows of floats in a {@link KernelMemory}.
 *
 * @param stride the floats from one row to the next; with 0, all rows are the same floats
 */
public record Operand(int offset, int stride) {
    public int getRowOffset(int row) {
        return offset + row * stride;
    }

    /** Returns the same rows, each starting {@code floatCount} floats later. */
    public Operand shiftBy(int floatCount) {
        return new Operand(offset + floatCount, stride);
    }
}
