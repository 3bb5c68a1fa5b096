package org.plastigrid.spark.report.view;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/**
 * Heat maps over the units of one lattice, drawn side by side by {@code maps.js}.
 *
 * @param classes if not empty, the panels' values are indexes into it
 * @param emptyUnits the units that match no training row, which are drawn smaller
 */
public record LatticeHeatmap(
        @SerializedName("x") double[] x,
        @SerializedName("y") double[] y,
        @SerializedName("hexagonal") boolean isHexagonal,
        @SerializedName("panels") List<Panel> panels,
        @SerializedName("classes") List<String> classes,
        @SerializedName("faint") int[] emptyUnits)
        implements Chart {
    /** One heat map, with a value for each unit. */
    public record Panel(
            @SerializedName("name") String name,
            @SerializedName("values") double[] values) {}

    @Override
    public String getKind() {
        return "tiles";
    }
}
