package org.plastigrid.spark.report.view;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/**
 * A codebook's units as points in a plane, drawn by {@code maps.js}.
 *
 * @param neighbours for each unit, the units that it has an edge to
 * @param labels for each unit, an index into {@code classes}; empty if there are no classes
 */
public record ProjectionGraph(
        @SerializedName("x") double[] x,
        @SerializedName("y") double[] y,
        @SerializedName("neighbours") int[][] neighbours,
        @SerializedName("labels") int[] labels,
        @SerializedName("classes") List<String> classes)
        implements Chart {
    @Override
    public String getKind() {
        return "web";
    }
}
