package org.plastigrid.spark.report.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** Formats numbers for the commands and the report, independently of the locale. */
public final class NumberFormats {
    /** Stands for a value that is absent or NaN. */
    public static final String MISSING = "-";

    private NumberFormats() {}

    public static String formatInteger(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String formatCount(long count, String noun) {
        return formatInteger(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String formatDuration(double seconds) {
        long roundedSeconds = Math.round(seconds);
        if (roundedSeconds < 100) {
            return roundedSeconds + " s";
        }
        if (roundedSeconds < 3600) {
            return roundedSeconds / 60 + " min " + roundedSeconds % 60 + " s";
        }
        return roundedSeconds < 48 * 3600
                ? roundedSeconds / 3600 + " h " + roundedSeconds % 3600 / 60 + " min"
                : formatInteger(roundedSeconds / 86_400) + " d " + roundedSeconds % 86_400 / 3600 + " h";
    }

    public static String formatCoreTime(double seconds) {
        BigDecimal hours = new BigDecimal(seconds / 3600, new MathContext(2));
        String formattedHours = hours.doubleValue() >= 100 && hours.doubleValue() < 1e18
                ? formatInteger(hours.longValue())
                : hours.stripTrailingZeros().toPlainString();
        return "about " + formattedHours + " core-hours"
                + (seconds < 3600 ? " (" + formatDuration(Math.max(1, seconds)) + " on one core)" : "");
    }

    /** Uses four decimals, or scientific notation below 0.001 and from 1e7. */
    public static String formatScore(double value) {
        if (Double.isNaN(value)) {
            return MISSING;
        }
        double magnitude = Math.abs(value);
        return String.format(
                Locale.ROOT, magnitude == 0 || (magnitude >= 0.001 && magnitude < 1e7) ? "%.4f" : "%.3e", value);
    }

    /** Returns {@link #MISSING} if {@code halfWidth} is NaN. */
    public static String formatInterval(double mean, double halfWidth) {
        return formatInterval(mean, halfWidth, DoubleUnaryOperator.identity());
    }

    /** Applies {@code clamp} to both bounds. */
    public static String formatInterval(double mean, double halfWidth, DoubleUnaryOperator clamp) {
        if (Double.isNaN(halfWidth)) {
            return MISSING;
        }
        double low = clamp.applyAsDouble(mean - halfWidth);
        double high = clamp.applyAsDouble(mean + halfWidth);
        return halfWidth >= 0.001 && Math.abs(mean) + halfWidth < 1e7
                ? String.format(Locale.ROOT, "%.4f to %.4f", low, high)
                : formatScore(low) + " to " + formatScore(high);
    }

    /** Formats a difference of scores, with two significant digits if it is below 0.001. */
    public static String formatDifference(double value) {
        double magnitude = Math.abs(value);
        return magnitude > 0 && magnitude < 0.001
                ? String.format(Locale.ROOT, magnitude < 1e-5 ? "%.1e" : "%.5f", value)
                : formatScore(value);
    }

    public static String formatSignedDifference(double value) {
        return (value > 0 ? "+" : "") + formatDifference(value);
    }

    public static String formatEpochChange(double change) {
        return String.format(Locale.ROOT, "%+.1f", change);
    }

    public static String formatPValue(double p) {
        return Double.isNaN(p) ? MISSING : p < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", p);
    }

    public static String formatPercent(double fraction) {
        return Double.isNaN(fraction) ? MISSING : Math.round(100 * fraction) + "%";
    }

    public static String formatMeanRank(double rank) {
        return String.format(Locale.ROOT, "%.2f", rank);
    }
}
