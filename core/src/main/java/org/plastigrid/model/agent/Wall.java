package org.plastigrid.model.agent;

/**
 * A straight wall, one cell thick, with a gap of three cells.
 *
 * @param line its x if it is vertical, and otherwise its y
 * @param from its first cell along the line
 * @param to its last cell along the line
 * @param gapCentre the middle cell of the gap, along the line
 * @param goalSide +1 or -1: the side of the line that the goal is on
 */
public record Wall(boolean vertical, int line, int from, int to, int gapCentre, int goalSide) {
    /** The number of gap cells on each side of {@code gapCentre}. */
    public static final int HALF_GAP = 1;

    boolean containsCell(Cell cell) {
        int parallel = vertical ? cell.y() : cell.x();
        return getPerpendicularCoordinate(cell) == line
                && parallel >= from
                && parallel <= to
                && Math.abs(parallel - gapCentre) > HALF_GAP;
    }

    boolean isOnGoalSide(Cell cell) {
        return (getPerpendicularCoordinate(cell) - line) * goalSide > 0;
    }

    /** The cell next to the centre of the gap, on the goal's side. */
    Cell getExit() {
        return vertical ? new Cell(line + goalSide, gapCentre) : new Cell(gapCentre, line + goalSide);
    }

    private int getPerpendicularCoordinate(Cell cell) {
        return vertical ? cell.x() : cell.y();
    }
}
