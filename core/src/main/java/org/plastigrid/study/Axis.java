package org.plastigrid.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The levels of one key in a block. An empty level is a null cell. */
public final class Axis {
    static final Axis UNSET = new Axis(List.of(Optional.empty()));

    private final List<Optional<?>> levels;
    private final Map<Optional<?>, Integer> indexesByLevel = new HashMap<>();
    private final int hash;

    Axis(List<? extends Optional<?>> levels) {
        this.levels = List.copyOf(levels);
        levels.forEach(level -> indexesByLevel.put(level, indexesByLevel.size()));
        hash = levels.hashCode();
    }

    public List<Optional<?>> getLevels() {
        return levels;
    }

    public int size() {
        return levels.size();
    }

    /** Returns -1 for a level that is not on this axis. */
    public int indexOf(Optional<?> level) {
        return indexesByLevel.getOrDefault(level, -1);
    }

    /** Returns the levels that {@code other} also has if {@code isShared}, and otherwise those that it lacks. */
    Axis filterLevels(Axis other, boolean isShared) {
        return new Axis(levels.stream()
                .filter(level -> (other.indexOf(level) >= 0) == isShared)
                .toList());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Axis axis && levels.equals(axis.levels);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
