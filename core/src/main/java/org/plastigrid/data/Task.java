package org.plastigrid.data;

import org.plastigrid.input.Keyed;

/** The learning task of a data set. */
public enum Task implements Keyed {
    CLASSIFICATION("classification"),
    REGRESSION("regression"),
    UNLABELLED("unlabelled"),
    /** Reaching a goal in environments that each run generates. The data set has no rows. */
    NAVIGATION("navigation");

    private final String key;

    Task(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    public boolean hasTarget() {
        return this == CLASSIFICATION || this == REGRESSION;
    }
}
