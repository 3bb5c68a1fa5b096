package org.plastigrid.model.agent;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle that walls divide into a sequence of rooms, with the start in the first and the goal in the last. Each
 * wall's gap connects one room to the next, so the goal is always reachable.
 *
 * @param walls in the order in which the agent must pass them
 */
public record GridWorld(List<Wall> walls, Cell start, Cell goal) {
    public static final int WIDTH = 64;
    public static final int HEIGHT = 48;

    private static final int X_AXIS = 0;
    private static final int Y_AXIS = 1;
    private static final int MIN_ROOM_SIZE = 2 * Wall.HALF_GAP + 1;

    /** The cells from {@code low} to {@code high}, inclusive, on one axis. */
    private record Interval(int low, int high) {
        int getLength() {
            return high - low + 1;
        }

        int sampleCoordinate(int margin, UniformRandomProvider random) {
            return low + margin + sampleInt(getLength() - 2 * margin, random);
        }
    }

    static GridWorld generateRandom(Scenario scenario, int wallCount, UniformRandomProvider random) {
        // The undivided part of the world, on the x axis and the y axis. Each wall splits one room from it.
        Interval[] remaining = {new Interval(0, WIDTH - 1), new Interval(0, HEIGHT - 1)};
        int axis = scenario == Scenario.MAZE ? sampleInt(2, random) : scenario == Scenario.VERTICAL ? X_AXIS : Y_AXIS;
        int goalSide = 2 * sampleInt(2, random) - 1;
        List<Interval[]> rooms = new ArrayList<>();
        List<Wall> wallsWithoutGaps = new ArrayList<>();
        for (int wallIndex = 0; wallIndex < wallCount; wallIndex++) {
            Interval interval = remaining[axis];
            int laterWallCount = (wallCount - wallIndex - 1) / (scenario == Scenario.MAZE ? 2 : 1);
            int spareLength = interval.getLength() - (laterWallCount + 2) * (MIN_ROOM_SIZE + 1) + 1;
            int roomSize = MIN_ROOM_SIZE + sampleInt(2 * spareLength / (laterWallCount + 2) + 1, random);
            int line = goalSide > 0 ? interval.low + roomSize : interval.high - roomSize;
            Interval lower = new Interval(interval.low, line - 1);
            Interval upper = new Interval(line + 1, interval.high);
            remaining[axis] = goalSide > 0 ? lower : upper;
            rooms.add(remaining.clone());
            remaining[axis] = goalSide > 0 ? upper : lower;
            wallsWithoutGaps.add(
                    new Wall(axis == X_AXIS, line, remaining[1 - axis].low, remaining[1 - axis].high, 0, goalSide));
            if (scenario == Scenario.MAZE) {
                axis = 1 - axis;
                goalSide = 2 * sampleInt(2, random) - 1;
            }
        }
        rooms.add(remaining);
        List<Wall> walls = new ArrayList<>();
        for (Wall wall : wallsWithoutGaps) {
            Interval[] nextRoom = rooms.get(walls.size() + 1);
            int gapCentre = nextRoom[wall.vertical() ? Y_AXIS : X_AXIS].sampleCoordinate(Wall.HALF_GAP, random);
            walls.add(new Wall(wall.vertical(), wall.line(), wall.from(), wall.to(), gapCentre, wall.goalSide()));
        }
        return new GridWorld(List.copyOf(walls), sampleCell(rooms.getFirst(), random), sampleCell(remaining, random));
    }

    private static Cell sampleCell(Interval[] room, UniformRandomProvider random) {
        return new Cell(room[X_AXIS].sampleCoordinate(0, random), room[Y_AXIS].sampleCoordinate(0, random));
    }

    /** Results depend on this algorithm, so it is not delegated to a library that may change it. */
    private static int sampleInt(int bound, UniformRandomProvider random) {
        return (int) ((random.nextLong() >>> 1) % bound);
    }

    boolean isBlocked(Cell cell) {
        for (int index = 0; index < walls.size(); index++) {
            if (walls.get(index).containsCell(cell)) {
                return true;
            }
        }
        return cell.x() < 0 || cell.x() >= WIDTH || cell.y() < 0 || cell.y() >= HEIGHT;
    }

    /** Returns the first wall between {@code cell} and the goal, or null in the last room. */
    @Nullable
    Wall findNextWall(Cell cell) {
        for (int index = 0; index < walls.size(); index++) {
            if (!walls.get(index).isOnGoalSide(cell)) {
                return walls.get(index);
            }
        }
        return null;
    }
}
