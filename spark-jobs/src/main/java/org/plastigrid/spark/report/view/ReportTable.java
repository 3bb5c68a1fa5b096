package org.plastigrid.spark.report.view;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table of formatted cells, with at least one column.
 *
 * @param truncationNote says which rows the table omits; empty if it is complete. The exports have a lower row limit,
 *     and so print a note of their own.
 */
public record ReportTable(
        String title, String caption, String truncationNote, List<ReportColumn> columns, Highlight highlight)
        implements ReportElement {
    /**
     * The emphasised rows.
     *
     * @param legend what the emphasis means
     */
    public record Highlight(String legend, Set<Integer> rowIndexes) {
        public static final Highlight NONE = new Highlight("", Set.of());

        public static <T> Highlight of(String legend, List<T> rows, Predicate<T> isHighlighted) {
            return new Highlight(
                    legend,
                    IntStream.range(0, rows.size())
                            .filter(index -> isHighlighted.test(rows.get(index)))
                            .boxed()
                            .collect(Collectors.toUnmodifiableSet()));
        }
    }

    public int getRowCount() {
        return columns.getFirst().cells().size();
    }
}
