package org.plastigrid.preprocess;

import org.plastigrid.input.Keyed;

/** The scaling of a regression's training targets. */
public enum TargetScaling implements Keyed {
    /** Mean 0 and standard deviation 1. */
    ZSCORE("zscore"),
    /** As {@link #ZSCORE}, of the logarithms. */
    LOG("log"),
    /** Onto 0..1. */
    MINMAX("minmax");

    private final String key;

    TargetScaling(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }
}
