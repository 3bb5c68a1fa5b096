package org.plastigrid.spark.workflow;

/** The fit on all rows diverged or its error exploded, so its model must not be saved. */
public final class FinalFitException extends Exception {
    private static final long serialVersionUID = 1;

    FinalFitException(String message) {
        super(message);
    }
}
