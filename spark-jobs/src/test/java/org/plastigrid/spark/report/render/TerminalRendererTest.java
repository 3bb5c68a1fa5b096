package org.plastigrid.spark.report.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.report.render.ReportFixtures.createColumn;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportColumn.Type;
import org.plastigrid.spark.report.view.ReportTab;

class TerminalRendererTest {
    @Test
    void printsHeadlinesAndAlignsColumnsByType() {
        List<ReportColumn> columns = List.of(
                createColumn("rank", Type.NUMBER, "1", "n/a"),
                createColumn("label", Type.TEXT, "7", "10"),
                createColumn("config_id", Type.ID, "123", "456"));
        List<Finding> findings = List.of(Finding.of("It won.", "Detail."), Finding.ofWarning("100%s diverged.", ""));
        List<ReportTab> tabs = List.of(
                new ReportTab("iris", "", new ReportTab.Summary("the best 2", columns), findings, List.of()),
                new ReportTab("All", "", new ReportTab.Summary("", List.of()), List.of(), List.of()));
        StringWriter output = new StringWriter();

        TerminalRenderer.print(new Report("", "", tabs, List.of()), new PrintWriter(output));

        assertThat(output.toString()).isEqualToNormalizingNewlines("""

                iris: the best 2
                rank  label  config_id
                   1  7      123
                 n/a  10     456

                * It won.
                ! 100%s diverged.

                All:
                """);
    }
}
