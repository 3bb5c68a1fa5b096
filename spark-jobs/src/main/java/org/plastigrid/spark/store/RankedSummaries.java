package org.plastigrid.spark.store;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.Ranking;

/**
 * What the driver keeps of one data set's summary.
 *
 * @param top the first rows, as many as a page can hold
 * @param metricColumns those of the rows' spreads
 */
public record RankedSummaries(Ranking ranking, List<SummaryRow> top, List<MetricColumn> metricColumns) {
    private static final int MAX_ROW_COUNT = 5_000;
    private static final int MIN_ROW_COUNT = 20;

    public RankedSummaries(Ranking ranking, List<MetricColumn> metricColumns) {
        this(ranking, new ArrayList<>(), metricColumns);
    }

    /** Must be called in order of rank. The study's {@code datasetCount} data sets share the page's row limit. */
    public void add(long configuration, SummaryRow row, int datasetCount) {
        ranking.add(configuration, row.summary(), row.score());
        if (row.summary().runCount() > 0 && top.size() < Math.max(MIN_ROW_COUNT, MAX_ROW_COUNT / datasetCount)) {
            top.add(row);
        }
    }

    /** A row's mean of a column of {@code runs/}; NaN if it has none. */
    public double getMean(SummaryRow row, String column) {
        for (int index = 0; index < metricColumns.size(); index++) {
            if (metricColumns.get(index).name().equals(column)) {
                return row.summary().spreads().get(index).mean();
            }
        }
        return Double.NaN;
    }
}
