package org.plastigrid.spark.report.view;

import java.util.List;

/** The report on one data set, or the comparison of all data sets. */
public record ReportTab(
        String name, String description, Summary summary, List<Finding> findings, List<RenderedSection> sections) {
    /** The short form of the tab's main table, for the terminal. The title and the columns may be empty. */
    public record Summary(String title, List<ReportColumn> columns) {}

    /** The output of one section, which has at least one element. */
    public record RenderedSection(String title, List<ReportElement> elements) {}
}
