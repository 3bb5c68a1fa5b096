package org.plastigrid.statistics;

import java.math.BigDecimal;
import java.math.MathContext;

/** Commons Statistics' distributions use {@link Math}, whose last bits vary with the JDK and the processor. Rounding removes them. */
final class StableDigits {
    private static final MathContext PRECISION = new MathContext(10);

    private StableDigits() {}

    static double round(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, PRECISION).doubleValue() : value;
    }
}
