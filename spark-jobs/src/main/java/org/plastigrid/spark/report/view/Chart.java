package org.plastigrid.spark.report.view;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.plastigrid.input.Keyed;

/** The data of a chart. The page's scripts read the serialized names, and receive a non-finite number as null. */
public sealed interface Chart
        permits Chart.Heatmap,
                Chart.XyPlot,
                Chart.BarChart,
                Chart.IntervalPlot,
                Chart.BoxPlot,
                LatticeHeatmap,
                ProjectionGraph,
                TrajectoryView {
    /**
     * Selects the function that draws the chart: {@code Plastigrid.charts[kind]}, which returns ECharts options, or
     * else {@code Plastigrid.parts[kind]}, which returns a DOM element.
     */
    String getKind();

    /** How a heat map converts values to colours. */
    enum ColorScheme implements Keyed {
        /** Blue above the centre and orange below it. */
        HIGHER_IS_BETTER("HIGHER_IS_BETTER"),
        LOWER_IS_BETTER("LOWER_IS_BETTER"),
        /** From white at the centre to blue at the maximum. */
        SEQUENTIAL("AMOUNT");

        private final String key;

        ColorScheme(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    /**
     * The colours of a heat map.
     *
     * @param centre the value with the neutral colour
     * @param minRadius the minimum distance from {@code centre} at which a colour saturates, so that noise stays pale
     */
    record ColorScale(
            @SerializedName("shading") ColorScheme scheme,
            @SerializedName("centre") double centre,
            @SerializedName("reach") double minRadius) {}

    /** A cell of a heat map. */
    record Cell(
            @SerializedName("x") int columnIndex,
            @SerializedName("y") int rowIndex,
            @SerializedName("value") double value,
            @SerializedName("label") String label) {}

    /** Coloured cells over two categorical axes. */
    record Heatmap(
            @SerializedName("xName") String xName,
            @SerializedName("xs") List<String> xLabels,
            @SerializedName("yName") String yName,
            @SerializedName("ys") List<String> yLabels,
            @SerializedName("cells") List<Cell> cells,
            @SerializedName("scale") ColorScale scale)
            implements Chart {
        @Override
        public String getKind() {
            return "heat";
        }
    }

    /** How a {@link Series} is drawn. */
    enum Style implements Keyed {
        LINE("LINE"),
        DOTS("DOTS"),
        /** A dashed reference line, such as a diagonal. */
        GUIDE("GUIDE");

        private final String key;

        Style(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    /**
     * The points of one line or scatter.
     *
     * @param tooltips one for each point, or none
     */
    record Series(
            @SerializedName("name") String name,
            @SerializedName("style") Style style,
            @SerializedName("x") double[] x,
            @SerializedName("y") double[] y,
            @SerializedName("names") List<String> tooltips) {
        public Series(String name, Style style, double[] x, double[] y) {
            this(name, style, x, y, List.of());
        }
    }

    /**
     * Series over two numeric axes.
     *
     * @param allowsLogScale whether an axis becomes logarithmic if its values are positive and span orders of magnitude
     */
    record XyPlot(
            @SerializedName("xName") String xName,
            @SerializedName("yName") String yName,
            @SerializedName("series") List<Series> series,
            @SerializedName("mayLog") boolean allowsLogScale)
            implements Chart {
        @Override
        public String getKind() {
            return "plot";
        }
    }

    /** A horizontal bar for each label. */
    record BarChart(
            @SerializedName("xName") String xName,
            @SerializedName("labels") List<String> labels,
            @SerializedName("values") double[] values)
            implements Chart {
        @Override
        public String getKind() {
            return "bars";
        }
    }

    /** A point with an error bar, or without one if {@code halfWidth} is NaN. */
    record Interval(
            @SerializedName("label") String label,
            @SerializedName("value") double value,
            @SerializedName("halfWidth") double halfWidth,
            @SerializedName("strong") boolean isFilled) {}

    /**
     * A row for each interval.
     *
     * @param reference the position of a vertical line; NaN for none
     * @param minRadius how far the axis extends on each side of {@code reference}, as a minimum
     */
    record IntervalPlot(
            @SerializedName("xName") String xName,
            @SerializedName("intervals") List<Interval> intervals,
            @SerializedName("reference") double reference,
            @SerializedName("reach") double minRadius)
            implements Chart {
        @Override
        public String getKind() {
            return "intervals";
        }
    }

    /**
     * A box for each label.
     *
     * @param boxes each has a minimum, three quartiles and a maximum
     */
    record BoxPlot(
            @SerializedName("xName") String xName,
            @SerializedName("labels") List<String> labels,
            @SerializedName("boxes") List<double[]> boxes)
            implements Chart {
        @Override
        public String getKind() {
            return "boxes";
        }
    }
}
