package org.plastigrid.model.agent;

import java.util.List;

/** The agent's actions, in the order of its output units. */
enum Direction {
    NORTH(0, -1),
    EAST(1, 0),
    SOUTH(0, 1),
    WEST(-1, 0);

    static final List<Direction> ALL = List.of(values());

    final int dx;
    final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }
}
