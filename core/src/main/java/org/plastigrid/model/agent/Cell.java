package org.plastigrid.model.agent;

/** A position in a {@link GridWorld}. The origin is at the top left. */
public record Cell(int x, int y) {
    Cell getNeighbour(Direction direction) {
        return new Cell(x + direction.dx, y + direction.dy);
    }

    /** Whether a step in {@code direction} reduces the distance to {@code target} along that axis. */
    boolean isApproaching(Direction direction, Cell target) {
        return (target.x - x) * direction.dx + (target.y - y) * direction.dy > 0;
    }
}
