package org.plastigrid.model;

import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.input.InputException;

/** Dimension checks for {@link ModelFamily#restore}. The kernels index these arrays without bounds checks. */
public final class ModelArrays {
    private ModelArrays() {}

    /**
     * Returns the array {@code name}, or throws an {@link InputException} unless it is {@code rowCount x columnCount}.
     */
    public static Matrix requireMatrix(Map<String, Matrix> arrays, String name, long rowCount, int columnCount) {
        Matrix matrix = arrays.get(name);
        if (matrix == null || matrix.rows() != rowCount || matrix.columns() != columnCount) {
            throw new InputException("arrays.%s is %s, but configuration and problem require %s x %s"
                    .formatted(
                            name,
                            matrix == null ? "missing" : matrix.rows() + " x " + matrix.columns(),
                            rowCount,
                            columnCount));
        }
        return matrix;
    }
}
