package org.plastigrid.data.load;

import java.time.YearMonth;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnResolver;

/** Recognises dates and times that are stored as numbers. */
final class NumericDates {
    private static final Pattern DATE_NAME = Pattern.compile("(.* )?(date|date ?time|datenum)( .*)?");
    private static final Pattern TIMESTAMP_NAME =
            Pattern.compile("(.* )?time ?stamp( (s|secs?|seconds|ms|us|ns|millis|utc|unix))?");
    private static final Pattern TIME_NAME = Pattern.compile(
            "(.* )?(date|datetime|(unix|epoch)?time|timestamp|ts|dt|epoch|unix|utc|day|month|period|created|updated|modified|at)( .*)?");

    /** Seconds, milliseconds, microseconds and nanoseconds. */
    private static final double[] UNITS_PER_SECOND = {1, 1e3, 1e6, 1e9};

    private static final double UNIX_1973 = 1e8;
    private static final double UNIX_2000 = 946_684_800;
    private static final double UNIX_2040 = 2_208_988_800.0;
    private static final double UNIX_2100 = 4_102_444_800.0;

    /** The day numbers of 1955 and 2064: in spreadsheets, as MATLAB's datenum, and as Julian dates. */
    private static final double[][] DAY_RANGES = {{20_000, 60_000}, {713_960, 753_960}, {2_435_019, 2_475_019}};

    /** If the name does not indicate a date, fewer distinct values could match by chance. */
    private static final int MIN_UNNAMED_DATES = 8;

    private static final int MIN_UNNAMED_UNIX_TIMES = 20;

    private NumericDates() {}

    static boolean matches(Column.Numeric column) {
        String name = ColumnResolver.tokenizeName(column.name());
        double[] values = column.values();
        if (TIMESTAMP_NAME.matcher(name).matches()) {
            return true;
        }
        if (DATE_NAME.matcher(name).matches()
                && Arrays.stream(DAY_RANGES).anyMatch(range -> areAllWithin(values, range[0], range[1]))) {
            return true;
        }
        if (TIME_NAME.matcher(name).matches()) {
            return areUnixTimes(values, UNIX_1973, UNIX_2100)
                    || allMatch(values, NumericDates::isCompactDate)
                    || allMatch(values, month -> isYyyymmdd(100 * month + 1) && month == Math.rint(month));
        }
        return (allMatch(values, NumericDates::isCompactDate) && hasDistinctValues(values, MIN_UNNAMED_DATES))
                || (areUnixTimes(values, UNIX_2000, UNIX_2040)
                        && ColumnExclusionRules.isSorted(values)
                        && hasDistinctValues(values, MIN_UNNAMED_UNIX_TIMES));
    }

    private static boolean areUnixTimes(double[] values, double minSeconds, double maxSeconds) {
        return Arrays.stream(UNITS_PER_SECOND)
                .anyMatch(unit -> areAllWithin(values, minSeconds * unit, maxSeconds * unit));
    }

    /** As yyyymmdd, optionally followed by hh, hhmm or hhmmss. */
    private static boolean isCompactDate(double value) {
        return value == Math.rint(value)
                && DoubleStream.of(1, 1e2, 1e4, 1e6)
                        .anyMatch(scale -> isYyyymmdd(Math.floor(value / scale)) && value % scale / scale < 0.24);
    }

    private static boolean isYyyymmdd(double value) {
        if (value < 1900_01_01 || value > 2099_12_31) {
            return false;
        }
        int digits = (int) value;
        int month = digits / 100 % 100;
        return month >= 1 && month <= 12 && YearMonth.of(digits / 10_000, month).isValidDay(digits % 100);
    }

    private static boolean areAllWithin(double[] values, double min, double max) {
        return allMatch(values, value -> value >= min && value <= max);
    }

    private static boolean allMatch(double[] values, DoublePredicate predicate) {
        return Arrays.stream(values).allMatch(value -> Double.isNaN(value) || predicate.test(value));
    }

    private static boolean hasDistinctValues(double[] values, int minCount) {
        return Arrays.stream(values).distinct().limit(minCount).count() == minCount;
    }
}
