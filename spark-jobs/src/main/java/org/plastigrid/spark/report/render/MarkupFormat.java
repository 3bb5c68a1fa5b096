package org.plastigrid.spark.report.render;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.report.view.ReportTable;

/** Renders the report's findings and tables for a paper. */
enum MarkupFormat {
    /** Uses no LaTeX package, so the output can be pasted into any document. */
    LATEX {
        private static final Map<Character, String> REPLACEMENTS = Map.of(
                '\\', "\\textbackslash{}",
                '~', "\\textasciitilde{}",
                '^', "\\textasciicircum{}",
                '<', "\\textless{}",
                '>', "\\textgreater{}",
                '|', "\\textbar{}",
                '[', "{[}",
                '*', "{*}",
                '"', "''");

        @Override
        String escapeCharacter(char character) {
            return "&%$#_{}".indexOf(character) >= 0
                    ? "\\" + character
                    : REPLACEMENTS.getOrDefault(character, String.valueOf(character));
        }

        // A printed page is too narrow for the ids.
        @Override
        boolean includesColumn(ReportColumn column) {
            return column.type() != ReportColumn.Type.ID;
        }

        @Override
        String formatFindings(String heading, List<String> findings) {
            return "\\paragraph{" + heading + "}\n" + String.join("\n", findings) + "\n\n";
        }

        @Override
        String formatTable(String caption, List<String> header, List<Boolean> alignsRight, List<List<String>> rows) {
            return "\\begin{table}\n\\centering\\footnotesize\n\\caption{" + caption + "}\n\\begin{tabular}{"
                    + alignsRight.stream().map(isRight -> isRight ? "r" : "l").collect(Collectors.joining())
                    + "}\n\\hline\n"
                    + String.join(" & ", header) + " \\\\\n\\hline\n"
                    + rows.stream()
                            .map(row -> String.join(" & ", row) + " \\\\\n")
                            .collect(Collectors.joining())
                    + "\\hline\n\\end{tabular}\n\\end{table}\n\n";
        }

        @Override
        String formatBold(String text) {
            return "\\textbf{" + text + "}";
        }
    },

    MARKDOWN {
        @Override
        String escapeCharacter(char character) {
            return switch (character) {
                case '<' -> "&lt;";
                case '>' -> "&gt;";
                case '&' -> "&amp;";
                default -> ("\\`*_[]|#~$".indexOf(character) >= 0 ? "\\" : "") + character;
            };
        }

        @Override
        boolean includesColumn(ReportColumn column) {
            return true;
        }

        @Override
        String formatFindings(String heading, List<String> findings) {
            return "## " + heading + "\n\n"
                    + findings.stream().map(finding -> "- " + finding + "\n").collect(Collectors.joining()) + "\n";
        }

        @Override
        String formatTable(String caption, List<String> header, List<Boolean> alignsRight, List<List<String>> rows) {
            List<String> separators =
                    alignsRight.stream().map(isRight -> isRight ? "--:" : "---").toList();
            return "Table: " + caption + "\n\n"
                    + Stream.concat(Stream.of(header, separators), rows.stream())
                            .map(cells -> "| " + String.join(" | ", cells) + " |\n")
                            .collect(Collectors.joining())
                    + "\n";
        }

        @Override
        String formatBold(String text) {
            return "**" + text + "**";
        }
    };

    private static final int MAX_ROW_COUNT = 20;

    abstract String escapeCharacter(char character);

    abstract boolean includesColumn(ReportColumn column);

    /** The arguments of this and the other {@code format} methods are already escaped. */
    abstract String formatFindings(String heading, List<String> findings);

    abstract String formatTable(
            String caption, List<String> header, List<Boolean> alignsRight, List<List<String>> rows);

    abstract String formatBold(String text);

    /** Returns each tab's findings, followed by the first {@value #MAX_ROW_COUNT} rows of each of its tables. */
    String render(Report report) {
        StringBuilder document = new StringBuilder();
        for (ReportTab tab : report.tabs()) {
            document.append(formatFindings(
                    escapeText(tab.name()),
                    tab.findings().stream()
                            .map(finding -> escapeText((finding.headline() + " " + finding.detail()).strip()))
                            .toList()));
            tab.sections().stream()
                    .flatMap(section -> findTables(section.elements()))
                    .forEach(table -> document.append(renderTable(tab.name(), table)));
        }
        return document.toString();
    }

    private static Stream<ReportTable> findTables(List<ReportElement> elements) {
        return elements.stream().flatMap(element -> switch (element) {
            case ReportTable table -> Stream.of(table);
            case ReportElement.ViewSelector selector ->
                findTables(selector.views().getFirst().elements());
            default -> Stream.empty();
        });
    }

    private String renderTable(String tabName, ReportTable table) {
        int rowCount = Math.min(MAX_ROW_COUNT, table.getRowCount());
        List<ReportColumn> columns =
                table.columns().stream().filter(this::includesColumn).toList();
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            List<String> cells = new ArrayList<>();
            for (ReportColumn column : columns) {
                String cell = escapeText(column.cells().get(row));
                cells.add(cells.isEmpty() && table.highlight().rowIndexes().contains(row) ? formatBold(cell) : cell);
            }
            rows.add(cells);
        }
        boolean hasBoldRow =
                IntStream.range(0, rowCount).anyMatch(table.highlight().rowIndexes()::contains);
        String caption = tabName + ": " + table.title()
                + (rowCount < table.getRowCount() ? " (the first " + rowCount + "). " : ". ")
                + table.caption()
                + (hasBoldRow ? " Bold: " + table.highlight().legend() + "." : "");
        return formatTable(
                escapeText(caption),
                columns.stream().map(column -> escapeText(column.name())).toList(),
                columns.stream().map(MarkupFormat::isRightAligned).toList(),
                rows);
    }

    private static boolean isRightAligned(ReportColumn column) {
        return switch (column.type()) {
            case NUMBER, INTERVAL -> true;
            case TEXT, ID -> false;
        };
    }

    private String escapeText(String text) {
        StringBuilder escaped = new StringBuilder();
        text.chars().forEach(code -> escaped.append(Character.isISOControl(code) ? " " : escapeCharacter((char) code)));
        return escaped.toString();
    }
}
