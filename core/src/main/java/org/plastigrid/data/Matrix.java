package org.plastigrid.data;

/** A row-major matrix of single-precision numbers. */
public record Matrix(int rows, int columns, float[] values) {
    public Matrix(int rows, int columns) {
        this(rows, columns, new float[Math.multiplyExact(rows, columns)]);
    }

    public float get(int row, int column) {
        return values[row * columns + column];
    }

    public void set(int row, int column, float value) {
        values[row * columns + column] = value;
    }
}
