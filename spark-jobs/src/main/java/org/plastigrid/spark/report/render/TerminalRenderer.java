package org.plastigrid.spark.report.render;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportTab;

/** Renders plain text for a terminal. */
public final class TerminalRenderer {
    private TerminalRenderer() {}

    /** Prints each tab's summary table and the headlines of its findings, after a blank line. */
    public static void print(Report report, PrintWriter out) {
        for (ReportTab tab : report.tabs()) {
            out.println();
            out.println((tab.name() + ": " + tab.summary().title()).stripTrailing());
            if (!tab.summary().columns().isEmpty()) {
                printTable(tab.summary().columns(), out);
                out.println();
            }
            for (Finding finding : tab.findings()) {
                out.println((finding.isWarning() ? "! " : "* ") + finding.headline());
            }
        }
    }

    /** Prints a header line and the rows, with numbers aligned to the right and everything else to the left. */
    public static void printTable(List<ReportColumn> columns, PrintWriter out) {
        List<List<String>> paddedColumns =
                columns.stream().map(TerminalRenderer::padCells).toList();
        for (int lineIndex = 0; lineIndex < paddedColumns.getFirst().size(); lineIndex++) {
            StringBuilder line = new StringBuilder();
            for (List<String> cells : paddedColumns) {
                line.append(cells.get(lineIndex)).append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }

    /** Returns the column's name and cells, all of the same width. */
    private static List<String> padCells(ReportColumn column) {
        List<String> cells =
                Stream.concat(Stream.of(column.name()), column.cells().stream()).toList();
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        return cells.stream()
                .map(cell -> {
                    String padding = " ".repeat(width - cell.length());
                    return column.type() == ReportColumn.Type.NUMBER ? padding + cell : cell + padding;
                })
                .toList();
    }
}
