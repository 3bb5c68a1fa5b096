package org.plastigrid.data.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Labels enter the fingerprint, so their spelling must not change. */
class LabelsTest {
    @Property(seed = "1", tries = 3000)
    void formatsNumberAsDecimalThatParsesToIt(@ForAll long seed) {
        Random random = new Random(seed);
        double number = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);

        assertThat(Double.parseDouble(Labels.of(number))).isEqualTo(number);
    }

    @Property(seed = "2", tries = 3000)
    void preservesDecimalOfUpTo15Digits(@ForAll long seed) {
        Random random = new Random(seed);
        BigDecimal decimal = BigDecimal.valueOf(random.nextLong() % 1_000_000_000_000_000L, random.nextInt(25));

        assertThat(Labels.of(decimal.toString()))
                .isEqualTo(decimal.stripTrailingZeros().toPlainString());
    }

    /** Each number is an exact double. The labels are from Python's decimal module with ROUND_HALF_UP. */
    @ParameterizedTest
    @CsvSource({"71.495147705078125, 71.49514770507813", "1766322861760901.25, 1766322861760901.3"})
    void roundsTieUpUnlikeDoubleToString(double number, String expectedLabel) {
        assertThat(Labels.of(number))
                .isEqualTo(expectedLabel)
                .isNotEqualTo(BigDecimal.valueOf(number).toPlainString());
    }
}
