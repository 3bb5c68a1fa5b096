package org.plastigrid.spark.report.view;

/**
 * A conclusion from the results, or the reason why there is none.
 *
 * @param headline one sentence, which the terminal also prints
 * @param detail further text for the page and the exports; may be empty
 * @param isWarning whether it limits the validity of the other findings
 */
public record Finding(String headline, String detail, boolean isWarning) {
    public static Finding of(String headline, String detail) {
        return new Finding(headline, detail.strip(), false);
    }

    public static Finding ofWarning(String headline, String detail) {
        return new Finding(headline, detail.strip(), true);
    }
}
