package org.plastigrid.spark.report.view;

import java.util.List;

/** One item of a section. Every string in it is plain text, which the renderers escape. */
public sealed interface ReportElement
        permits ReportElement.Note,
                ReportElement.Figure,
                ReportElement.ViewSelector,
                ReportElement.FactList,
                ReportElement.StudyFile,
                ReportTable {
    /** A paragraph. */
    record Note(String text) implements ReportElement {}

    /**
     * A chart with its title and caption.
     *
     * @param isWide whether it spans the full width of the page
     */
    record Figure(String title, String caption, Chart chart, boolean isWide) implements ReportElement {
        public Figure(String title, String caption, Chart chart) {
            this(title, caption, chart, false);
        }
    }

    /** Alternative views, of which the page displays one at a time. The exports contain only the first. */
    record ViewSelector(String label, List<View> views) implements ReportElement {}

    /** One option of a {@link ViewSelector}. */
    record View(String name, List<ReportElement> elements) {}

    /** A list of names with their values. */
    record FactList(List<Fact> facts) implements ReportElement {}

    /** One entry of a {@link FactList}. */
    record Fact(String name, String value) {}

    /** A placeholder for the text of the study file, which the page stores once for all tabs. */
    record StudyFile() implements ReportElement {}
}
