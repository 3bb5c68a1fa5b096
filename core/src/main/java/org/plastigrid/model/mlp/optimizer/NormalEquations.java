package org.plastigrid.model.mlp.optimizer;

import java.util.Arrays;
import java.util.Optional;
import org.plastigrid.kernel.Triangle;

/** Solves the damped least-squares problem (J'J + mu I) x = J'e in double precision, without storing J. */
final class NormalEquations {
    /**
     * The number of equations, or of columns of the Cholesky factor, that are summed together. Results depend on it.
     */
    private static final int BLOCK_SIZE = 32;

    private final int unknownCount;

    /** J'J, with J'e as an additional last row. */
    private final Triangle products;

    private final Triangle choleskyFactor;

    /** Equations not yet added to {@link #products}; during {@link #solve}, columns of the factor. */
    private final double[][] block;

    private int pendingEquationCount;

    NormalEquations(int unknownCount) {
        this.unknownCount = unknownCount;
        products = new Triangle(unknownCount + 1);
        choleskyFactor = new Triangle(unknownCount + 1);
        block = products.allocateVectors(BLOCK_SIZE);
    }

    void clear() {
        for (int row = 0; row <= unknownCount; row++) {
            Arrays.fill(products.getRow(row), 0);
        }
    }

    /** Adds an equation with residual {@code error}, and returns the row of J for the caller to fill. */
    double[] addEquation(double error) {
        if (pendingEquationCount == BLOCK_SIZE) {
            flushEquations();
        }
        block[pendingEquationCount][unknownCount] = error;
        return block[pendingEquationCount++];
    }

    /** Adds {@code strength * (value + x[index])^2} to the function that is minimised. */
    void addPenalty(int index, double strength, double value) {
        products.getRow(index)[index] += strength;
        products.getRow(unknownCount)[index] -= strength * value;
    }

    /** Returns x, or empty if the matrix is not numerically positive definite. A larger {@code mu} makes it so. */
    Optional<double[]> solve(double mu) {
        if (pendingEquationCount > 0) {
            flushEquations();
        }
        for (int row = 0; row <= unknownCount; row++) {
            System.arraycopy(products.getRow(row), 0, choleskyFactor.getRow(row), 0, row + 1);
            choleskyFactor.getRow(row)[row] += mu;
        }
        // The factorisation also performs the forward substitution, in the last row.
        for (int fromColumn = 0; fromColumn < unknownCount; fromColumn += BLOCK_SIZE) {
            if (!factoriseColumns(fromColumn, Math.min(fromColumn + BLOCK_SIZE, unknownCount))) {
                return Optional.empty();
            }
        }
        double[] solution = Arrays.copyOf(choleskyFactor.getRow(unknownCount), unknownCount);
        for (int row = unknownCount - 1; row >= 0; row--) {
            solution[row] /= choleskyFactor.getRow(row)[row];
            addScaled(solution, -solution[row], choleskyFactor.getRow(row), 0, row);
        }
        return Optional.of(solution);
    }

    private void flushEquations() {
        products.addOuterProducts(block, pendingEquationCount, 0, 1);
        pendingEquationCount = 0;
    }

    /** Factorises one block of columns and updates the trailing submatrix. Returns false if a pivot is not positive. */
    private boolean factoriseColumns(int fromColumn, int toColumn) {
        for (int row = fromColumn; row <= unknownCount; row++) {
            for (int column = fromColumn; column < Math.min(toColumn, row + 1); column++) {
                block[column - fromColumn][row] = choleskyFactor.getRow(row)[column];
            }
        }
        for (int column = fromColumn; column < toColumn; column++) {
            double[] values = block[column - fromColumn];
            for (int previous = 0; previous < column - fromColumn; previous++) {
                addScaled(values, -block[previous][column], block[previous], column, unknownCount + 1);
            }
            if (!(values[column] > 0)) {
                return false;
            }
            double pivot = Math.sqrt(values[column]);
            for (int row = column; row <= unknownCount; row++) {
                values[row] /= pivot;
            }
        }
        for (int row = fromColumn; row <= unknownCount; row++) {
            for (int column = fromColumn; column < Math.min(toColumn, row + 1); column++) {
                choleskyFactor.getRow(row)[column] = block[column - fromColumn][row];
            }
        }
        choleskyFactor.addOuterProducts(block, toColumn - fromColumn, toColumn, -1);
        return true;
    }

    private static void addScaled(double[] target, double scale, double[] source, int fromIndex, int toIndex) {
        for (int index = fromIndex; index < toIndex; index++) {
            target[index] += scale * source[index];
        }
    }
}
