package org.plastigrid.model.prototype;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.plastigrid.data.Matrix;
import org.plastigrid.model.Lattice;

/** Initial prototypes that need no labels. */
public final class PrototypeInitializers {
    private PrototypeInitializers() {}

    /** Returns the first {@code count} distinct rows, which are a random sample because a run's rows are shuffled. */
    public static Matrix sampleRows(Matrix inputs, int count) {
        Set<FloatBuffer> distinctValues = new HashSet<>();
        int[] selected = new int[count];
        int selectedCount = 0;
        for (int row = 0; row < inputs.rows() && selectedCount < count; row++) {
            if (distinctValues.add(wrapRow(inputs, row))) {
                selected[selectedCount++] = row;
            }
        }
        return selectRows(inputs, repeatCyclically(selected, selectedCount));
    }

    /** Returns a view of the row that is equal for rows with equal values. */
    static FloatBuffer wrapRow(Matrix inputs, int row) {
        return FloatBuffer.wrap(inputs.values(), row * inputs.columns(), inputs.columns());
    }

    /** Fills an array of the same length by cycling through the first {@code selectedCount} of {@code selected}. */
    static int[] repeatCyclically(int[] selected, int selectedCount) {
        int[] repeated = new int[selected.length];
        Arrays.setAll(repeated, index -> selected[index % selectedCount]);
        return repeated;
    }

    static Matrix selectRows(Matrix source, int[] rows) {
        int columnCount = source.columns();
        Matrix selected = new Matrix(rows.length, columnCount);
        for (int row = 0; row < rows.length; row++) {
            System.arraycopy(
                    source.values(), rows[row] * columnCount, selected.values(), row * columnCount, columnCount);
        }
        return selected;
    }

    /**
     * Returns a planar grid that spans one standard deviation in both directions along the first two principal axes,
     * with the lattice's longer side on the first.
     */
    static Matrix spanPrincipalPlane(Matrix inputs, Lattice lattice) {
        PrincipalPlane plane = PrincipalPlane.of(inputs);
        double[] x = new double[lattice.getUnitCount()];
        double[] y = new double[lattice.getUnitCount()];
        Arrays.setAll(x, lattice::getX);
        Arrays.setAll(y, lattice::getY);
        boolean isWide = rescalePositions(x) >= rescalePositions(y);
        Matrix prototypes = new Matrix(lattice.getUnitCount(), inputs.columns());
        for (int unit = 0; unit < prototypes.rows(); unit++) {
            for (int input = 0; input < prototypes.columns(); input++) {
                prototypes.set(unit, input, (float)
                        plane.getCoordinate(input, (isWide ? x : y)[unit], (isWide ? y : x)[unit]));
            }
        }
        return prototypes;
    }

    /** Rescales positions that start at 0 to -1..1, and returns their previous extent. */
    private static double rescalePositions(double[] positions) {
        double length = Arrays.stream(positions).max().orElseThrow();
        Arrays.setAll(positions, unit -> length == 0 ? 0 : 2 * positions[unit] / length - 1);
        return length;
    }
}
