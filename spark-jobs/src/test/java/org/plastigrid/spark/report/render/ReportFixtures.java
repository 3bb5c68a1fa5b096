package org.plastigrid.spark.report.render;

import java.util.List;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTab;

/** Reports with given content, for the renderers' tests. */
final class ReportFixtures {
    private ReportFixtures() {}

    /** Returns a report of one tab with one finding and one section. {@code name} is also its title and study text. */
    static Report createReport(String name, String headline, ReportElement... elements) {
        ReportTab tab = new ReportTab(
                name,
                "",
                new ReportTab.Summary("", List.of()),
                List.of(Finding.of(headline, "")),
                List.of(new ReportTab.RenderedSection("Section", List.of(elements))));
        return new Report(name, name, List.of(tab), List.of());
    }

    static ReportColumn createColumn(String name, ReportColumn.Type type, String... cells) {
        return new ReportColumn(name, type, List.of(cells));
    }
}
