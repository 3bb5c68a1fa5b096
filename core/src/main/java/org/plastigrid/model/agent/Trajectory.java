package org.plastigrid.model.agent;

import java.util.List;

/** One episode without corrections. {@code path} runs from the start to the last unblocked cell. */
public record Trajectory(List<Cell> path, Termination termination) {
    /** The policy is deterministic and has no memory, so after a collision or a revisit it would repeat for ever. */
    public enum Termination {
        GOAL,
        COLLISION,
        LOOP
    }
}
