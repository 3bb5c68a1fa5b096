package org.plastigrid.preprocess;

import org.plastigrid.input.Keyed;

/** The scaling of numeric inputs. */
public enum Scaling implements Keyed {
    /** Mean 0 and standard deviation 1, with divisor n. */
    ZSCORE("zscore"),
    /** Onto 0..1. */
    MINMAX("minmax"),
    /** Onto -1..1. */
    SYMMETRIC("symmetric"),
    /** Divided by the largest magnitude. */
    MAX("max"),
    NONE("none");

    private final String key;

    Scaling(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }
}
