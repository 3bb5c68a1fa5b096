package org.plastigrid.data.read;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.stream.DoubleStream;

/** Parses decimal numbers, correctly rounded. Other text, including "Infinity" and "0x1F", yields NaN and no exception. */
public final class NumberParser {
    private static final int MAX_EXACT_DIGITS = 15;
    private static final int MAX_LENGTH = 400;
    private static final int INVALID_EXPONENT = Integer.MIN_VALUE;
    private static final char MINUS_SIGN = '\u2212';
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    private NumberParser() {}

    public static double parse(String text) {
        return text.length() > MAX_LENGTH ? Double.NaN : parse(text.toCharArray(), 0, text.length(), '.');
    }

    /** Parses the characters from {@code from} up to, but excluding, {@code to}. */
    public static double parse(char[] text, int from, int to, char decimalSeparator) {
        if (from == to || to - from > MAX_LENGTH) {
            return Double.NaN;
        }
        boolean negative = text[from] == '-' || text[from] == MINUS_SIGN;
        int start = negative || text[from] == '+' ? from + 1 : from;
        long significand = 0;
        int separatorIndex = -1;
        int index = start;
        for (; index < to; index++) {
            char digit = (char) (text[index] - '0');
            if (digit < 10) {
                significand = significand * 10 + digit;
            } else if (text[index] == decimalSeparator && separatorIndex < 0) {
                separatorIndex = index;
            } else {
                break;
            }
        }
        int digitCount = index - start - (separatorIndex < 0 ? 0 : 1);
        int exponent = index == to ? 0 : parseExponent(text, index, to);
        if (digitCount == 0 || exponent == INVALID_EXPONENT) {
            return Double.NaN;
        }
        exponent -= separatorIndex < 0 ? 0 : index - separatorIndex - 1;
        double value;
        if (digitCount <= MAX_EXACT_DIGITS && Math.abs(exponent) < POWERS_OF_TEN.length) {
            // Both operands are exact, so the result is correctly rounded (Clinger 1990). The syntax check has already
            // read the digits, and the library would scan them again.
            value = exponent < 0 ? significand / POWERS_OF_TEN[-exponent] : significand * POWERS_OF_TEN[exponent];
        } else if (decimalSeparator == '.') {
            value = JavaDoubleParser.parseDouble(text, start, to - start);
        } else {
            value = JavaDoubleParser.parseDouble(new String(text, start, to - start).replace(decimalSeparator, '.'));
        }
        return negative ? -value : value;
    }

    /** Parses a suffix such as {@code e-07}, or returns {@link #INVALID_EXPONENT}. */
    private static int parseExponent(char[] text, int from, int to) {
        int index = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
        if ((text[from] != 'e' && text[from] != 'E') || index == to) {
            return INVALID_EXPONENT;
        }
        int exponent = 0;
        for (; index < to; index++) {
            if (text[index] < '0' || text[index] > '9') {
                return INVALID_EXPONENT;
            }
            exponent = Math.min(exponent * 10 + text[index] - '0', 100_000);
        }
        return text[from + 1] == '-' ? -exponent : exponent;
    }
}
