package org.plastigrid.model.agent;

/** The agent's binary inputs. They contain no history and no distance. */
final class Sensors {
    /** Per direction: whether a step approaches the goal. */
    private static final int GOAL_OFFSET = 0;

    /** Per direction: whether a step approaches the gap of the next wall. */
    private static final int GAP_OFFSET = 4;

    /** Per direction: whether the adjacent cell is a wall or outside the world. */
    private static final int BLOCKED_OFFSET = 8;

    /** Whether a wall lies between the agent and the goal. */
    private static final int WALL_AHEAD_INDEX = 12;

    static final int COUNT = 13;

    private Sensors() {}

    static void readInputs(GridWorld world, Cell position, float[] inputs) {
        Wall nextWall = world.findNextWall(position);
        for (int index = 0; index < Direction.ALL.size(); index++) {
            Direction direction = Direction.ALL.get(index);
            inputs[GOAL_OFFSET + index] = position.isApproaching(direction, world.goal()) ? 1 : 0;
            inputs[GAP_OFFSET + index] =
                    nextWall != null && position.isApproaching(direction, nextWall.getExit()) ? 1 : 0;
            inputs[BLOCKED_OFFSET + index] = world.isBlocked(position.getNeighbour(direction)) ? 1 : 0;
        }
        inputs[WALL_AHEAD_INDEX] = nextWall == null ? 0 : 1;
    }
}
