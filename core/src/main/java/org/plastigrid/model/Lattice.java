package org.plastigrid.model;

import java.util.stream.IntStream;

/**
 * The positions of a SOM's units, indexed from 0 in row-major order. On a hexagonal lattice the odd rows are shifted
 * right by 0.5 and the rows are closer, so that all six neighbours are at distance 1.
 */
public record Lattice(int columnCount, int rowCount, boolean hexagonal) {
    /** Includes the diagonals of a rectangular lattice (2), but not the second ring of a hexagonal one (3). */
    private static final double MAX_SQUARED_NEIGHBOUR_DISTANCE = 2;

    public int getUnitCount() {
        return columnCount * rowCount;
    }

    public int getColumn(int unit) {
        return unit % columnCount;
    }

    public int getRow(int unit) {
        return unit / columnCount;
    }

    public double getX(int unit) {
        return getColumn(unit) + (hexagonal && getRow(unit) % 2 == 1 ? 0.5 : 0);
    }

    public double getY(int unit) {
        return getRow(unit) * getRowSpacing();
    }

    public double getRowSpacing() {
        return Math.sqrt(getSquaredRowSpacing());
    }

    /** Squared distances are exact, so rounding never decides whether a unit lies within a radius. */
    public double getSquaredRowSpacing() {
        return hexagonal ? 0.75 : 1;
    }

    double computeSquaredDistance(int unit, int other) {
        double dx = getX(unit) - getX(other);
        double dy = getRow(unit) - getRow(other);
        return dx * dx + getSquaredRowSpacing() * dy * dy;
    }

    /** A hexagonal unit has six neighbours, and a rectangular one eight, including the diagonals. */
    public boolean areNeighbours(int unit, int other) {
        return unit != other && computeSquaredDistance(unit, other) <= MAX_SQUARED_NEIGHBOUR_DISTANCE;
    }

    /** Returns the indexes of the neighbours, in ascending order. */
    public int[] findNeighbours(int unit) {
        return IntStream.rangeClosed(Math.max(0, getRow(unit) - 1), Math.min(rowCount - 1, getRow(unit) + 1))
                .flatMap(row -> IntStream.rangeClosed(
                                Math.max(0, getColumn(unit) - 1), Math.min(columnCount - 1, getColumn(unit) + 1))
                        .map(column -> row * columnCount + column))
                .filter(other -> areNeighbours(unit, other))
                .toArray();
    }
}
