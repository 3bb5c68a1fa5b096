package org.plastigrid.spark.io;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/**
 * A column of a table whose rows are of type {@code T}.
 *
 * @param type String, Double, Integer, Long or Boolean
 * @param extractor returns null for a null cell; a number that is not finite is stored as null too
 */
public record TableColumn<T>(String name, Class<?> type, Function<T, @Nullable Object> extractor) {
    public static <T> TableColumn<T> ofString(String name, Function<T, @Nullable String> extractor) {
        return new TableColumn<>(name, String.class, extractor::apply);
    }

    public static <T> TableColumn<T> ofDouble(String name, Function<T, @Nullable Double> extractor) {
        return new TableColumn<>(name, Double.class, extractor::apply);
    }

    public static <T> TableColumn<T> ofInt(String name, Function<T, @Nullable Integer> extractor) {
        return new TableColumn<>(name, Integer.class, extractor::apply);
    }

    public static <T> TableColumn<T> ofLong(String name, Function<T, @Nullable Long> extractor) {
        return new TableColumn<>(name, Long.class, extractor::apply);
    }

    /** A column for each grid key. */
    public static <T> List<TableColumn<T>> ofParameters(
            List<Parameter<?>> parameters, Function<T, Configuration> configuration) {
        return parameters.stream()
                .map(parameter -> new TableColumn<T>(
                        parameter.getName(),
                        parameter.getType().columnType(),
                        row -> parameter.getCell(configuration.apply(row)).orElse(null)))
                .toList();
    }
}
