package org.plastigrid.model;

import org.plastigrid.input.Keyed;

/** Why training ended. */
public enum StopReason implements Keyed {
    EPOCHS("epochs"),
    GOAL("goal"),
    VALIDATION("validation"),
    /** The full-batch gradient vanished. */
    GRADIENT("gradient"),
    /** The damping factor of trainlm or trainscg exceeded its maximum, because no step reduced the loss. */
    MU("mu"),
    DIVERGED("diverged");

    private final String key;

    StopReason(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }
}
