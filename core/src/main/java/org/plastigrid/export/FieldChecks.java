package org.plastigrid.export;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.plastigrid.input.InputException;
import org.plastigrid.parameter.Configuration;

/** Checks on the fields of a stored model. Each throws an {@link InputException} that names the field and its value. */
final class FieldChecks {
    private FieldChecks() {}

    /** {@code min} and {@code max} are inclusive. NaN is in no range. */
    static void requireRange(String field, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new InputException(field + " is " + formatNumber(value) + ", but must be " + formatRange(min, max));
        }
    }

    static void requireEqual(String field, Object value, String otherField, Object otherValue) {
        if (!value.equals(otherValue)) {
            throw new InputException(field + " is " + value + ", but " + otherField + " is " + otherValue);
        }
    }

    static void requireDistinct(String field, List<?> values) {
        Set<Object> seen = new HashSet<>();
        for (Object value : values) {
            if (!seen.add(value)) {
                throw new InputException(field + " contains " + value + " twice");
            }
        }
    }

    private static String formatRange(double min, double max) {
        if (min == -Double.MAX_VALUE) {
            return "at most " + formatNumber(max);
        }
        if (max == Double.MAX_VALUE) {
            return "at least " + formatNumber(min);
        }
        return min == max ? formatNumber(min) : "from " + formatNumber(min) + " to " + formatNumber(max);
    }

    private static String formatNumber(double value) {
        return Double.isFinite(value) ? Configuration.formatValue(value) : Double.toString(value);
    }
}
