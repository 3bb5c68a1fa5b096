package org.plastigrid.parameter;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.plastigrid.data.DisplayFormats;

/**
 * One point of a grid, with every default resolved.
 *
 * @param values by key; each is a String, Double, Integer or Boolean, and unset keys are absent
 */
public record Configuration(SortedMap<String, Object> values) implements ParameterValues {
    public static Configuration of(Map<String, ?> values) {
        return new Configuration(Collections.unmodifiableSortedMap(new TreeMap<String, Object>(values)));
    }

    @Override
    public <T> Optional<T> find(Parameter<T> parameter) {
        return Optional.ofNullable(parameter.getType().columnType().cast(values.get(parameter.getName())));
    }

    /** The text that ids hash. Doubles are written in hexadecimal, because JDKs differ in how they print them. */
    public String toCanonicalString() {
        StringJoiner text = new StringJoiner(";");
        values.forEach((key, value) ->
                text.add(key + "=" + (value instanceof Double number ? Double.toHexString(number) : value)));
        return text.toString();
    }

    /** A value as it is written in a study file. */
    public static String formatValue(Object value) {
        return value instanceof Double number ? DisplayFormats.formatNumber(number, 15) : value.toString();
    }
}
