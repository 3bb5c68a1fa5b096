package org.plastigrid.model.agent;

import org.plastigrid.input.Keyed;

/** The orientation of a world's walls. */
enum Scenario implements Keyed {
    VERTICAL("vertical", 8),
    HORIZONTAL("horizontal", 10),
    /** Vertical and horizontal walls alternate. */
    MAZE("maze", 12);

    private final String key;
    private final int maxWallCount;

    Scenario(String key, int maxWallCount) {
        this.key = key;
        this.maxWallCount = maxWallCount;
    }

    @Override
    public String getKey() {
        return key;
    }

    int getMaxWallCount() {
        return maxWallCount;
    }
}
