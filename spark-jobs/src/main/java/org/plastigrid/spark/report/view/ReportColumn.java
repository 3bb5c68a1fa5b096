package org.plastigrid.spark.report.view;

import java.util.List;
import java.util.function.Function;

/** A column of formatted cells. Renderers choose its alignment from {@code type}, and never inspect the cells. */
public record ReportColumn(String name, Type type, List<String> cells) {
    /** What the cells stand for. A cell of any type is {@link NumberFormats#MISSING} if it has no value. */
    public enum Type {
        TEXT,
        NUMBER,
        /** A lower and an upper bound. */
        INTERVAL,
        /** A hash, such as a {@code config_id}. */
        ID
    }

    public static <T> ReportColumn of(String name, Type type, List<T> rows, Function<T, String> formatter) {
        return new ReportColumn(name, type, rows.stream().map(formatter).toList());
    }
}
