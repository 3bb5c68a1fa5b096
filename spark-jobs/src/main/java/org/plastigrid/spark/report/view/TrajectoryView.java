package org.plastigrid.spark.report.view;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.plastigrid.input.Keyed;

/**
 * One episode in a grid world, drawn by {@code agent.js}.
 *
 * @param halfGap the cell count of a barrier's gap on each side of its centre
 */
public record TrajectoryView(
        @SerializedName("width") int width,
        @SerializedName("height") int height,
        @SerializedName("halfGap") int halfGap,
        @SerializedName("world") Environment environment,
        @SerializedName("walk") Episode episode)
        implements Chart {
    @Override
    public String getKind() {
        return "walk";
    }

    /** A cell, counted from the top left. */
    public record Position(
            @SerializedName("x") int x, @SerializedName("y") int y) {}

    /**
     * A straight wall with one gap.
     *
     * @param line the x coordinate of a vertical wall, or the y coordinate of a horizontal one
     * @param goalSide +1 or -1: the side of {@code line} that the goal is on
     */
    public record Barrier(
            @SerializedName("vertical") boolean isVertical,
            @SerializedName("line") int line,
            @SerializedName("from") int from,
            @SerializedName("to") int to,
            @SerializedName("gap") int gapCentre,
            @SerializedName("onward") int goalSide) {}

    /** The barriers, and the positions of the start and the goal. */
    public record Environment(
            @SerializedName("walls") List<Barrier> barriers,
            @SerializedName("start") Position start,
            @SerializedName("goal") Position goal) {}

    /** Why an episode ended. */
    public enum Outcome implements Keyed {
        GOAL("GOAL"),
        COLLISION("COLLISION"),
        LOOP("LOOP");

        private final String key;

        Outcome(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    /** The visited positions, in order. */
    public record Episode(
            @SerializedName("path") List<Position> path,
            @SerializedName("ending") Outcome outcome) {}
}
