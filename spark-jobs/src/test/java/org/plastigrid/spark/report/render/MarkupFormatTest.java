package org.plastigrid.spark.report.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.report.render.ReportFixtures.createColumn;
import static org.plastigrid.spark.report.render.ReportFixtures.createReport;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportColumn.Type;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.spark.report.view.ReportTable.Highlight;

class MarkupFormatTest {
    private static final Report SPECIAL_CHARACTERS = createReport(
            "a_b%",
            "<script> won.",
            new ReportTable(
                    "Scores",
                    "",
                    "",
                    List.of(
                            createColumn("name", Type.TEXT, "=1+1", "[x]|\\input{y}&\n$"),
                            createColumn("mean", Type.NUMBER, "0.5", "-")),
                    new Highlight("tied", Set.of(0))));

    @Test
    void escapesNamesInLatex() {
        assertThat(MarkupFormat.LATEX.render(SPECIAL_CHARACTERS))
                .contains(
                        "\\paragraph{a\\_b\\%}\n\\textless{}script\\textgreater{} won.",
                        "\\begin{tabular}{lr}",
                        "\\textbf{=1+1} & 0.5 \\\\\n{[}x]\\textbar{}\\textbackslash{}input\\{y\\}\\& \\$ & - \\\\\n",
                        "Bold: tied.");
    }

    @Test
    void escapesNamesInMarkdown() {
        assertThat(MarkupFormat.MARKDOWN.render(SPECIAL_CHARACTERS))
                .contains(
                        "## a\\_b%\n\n- &lt;script&gt; won.",
                        "| name | mean |\n| --- | --: |\n| **=1+1** | 0.5 |\n| \\[x\\]\\|\\\\input{y}&amp; \\$ | - |\n");
    }

    @Test
    void alignsAndOmitsColumnsByTypeAlone() {
        Report report = createReport(
                "iris",
                "",
                createTable(
                        "Types",
                        createColumn("plot_id", Type.TEXT, "12"),
                        createColumn("score", Type.NUMBER, "n/a"),
                        createColumn("range", Type.INTERVAL, "[0, 1]"),
                        createColumn("hash", Type.ID, "123")));

        assertThat(MarkupFormat.LATEX.render(report)).contains("{lrr}", "\nplot\\_id & score & range \\\\\n");
        assertThat(MarkupFormat.MARKDOWN.render(report)).contains("| range | hash |\n| --- | --: | --: | --- |\n");
    }

    @Test
    void replacesTruncationNoteAndPreservesCaption() {
        List<Integer> rows = IntStream.rangeClosed(1, 21).boxed().toList();
        ReportTable table = new ReportTable(
                "Scores",
                "Means. These are out of fold.",
                "The page omits rows.",
                List.of(ReportColumn.of("rank", Type.NUMBER, rows, String::valueOf)),
                new Highlight("tied", Set.of(20)));

        assertThat(MarkupFormat.MARKDOWN.render(createReport("iris", "", table)))
                .contains("Table: iris: Scores (the first 20). Means. These are out of fold.\n")
                .endsWith("| 19 |\n| 20 |\n\n");
    }

    @Test
    void exportsOnlyFirstViewOfSelector() {
        ReportColumn column = createColumn("x", Type.TEXT, "y");
        ReportElement selector = new ReportElement.ViewSelector(
                "Block",
                List.of(
                        new ReportElement.View("1", List.of(createTable("First", column))),
                        new ReportElement.View("2", List.of(createTable("Second", column)))));

        assertThat(MarkupFormat.MARKDOWN.render(createReport("iris", "", selector)))
                .contains("First")
                .doesNotContain("Second");
    }

    private static ReportTable createTable(String title, ReportColumn... columns) {
        return new ReportTable(title, "", "", List.of(columns), Highlight.NONE);
    }
}
