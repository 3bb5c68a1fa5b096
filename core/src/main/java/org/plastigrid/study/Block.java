package org.plastigrid.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.plastigrid.parameter.Configuration;

/**
 * A full factorial subset of a grid: the Cartesian product of its axes, the last of which varies fastest.
 *
 * @param axes by key, in the order that defines run indexes; a key that is null throughout has no axis
 */
public record Block(SequencedMap<String, Axis> axes) {
    static final Block EMPTY = new Block(Collections.unmodifiableSequencedMap(new LinkedHashMap<>()));

    public Axis getAxis(String key) {
        return axes.getOrDefault(key, Axis.UNSET);
    }

    /** Returns the configuration count, or throws {@link ArithmeticException} if it overflows a long. */
    public long size() {
        long size = 1;
        for (Axis axis : axes.values()) {
            size = Math.multiplyExact(size, axis.size());
        }
        return size;
    }

    public Configuration get(long index) {
        Map<String, Object> values = new HashMap<>();
        long stride = size();
        for (Map.Entry<String, Axis> entry : axes.entrySet()) {
            Axis axis = entry.getValue();
            stride /= axis.size();
            axis.getLevels()
                    .get((int) (index / stride % axis.size()))
                    .ifPresent(value -> values.put(entry.getKey(), value));
        }
        return Configuration.of(values);
    }

    /** Returns -1 for a configuration outside this block. */
    public long indexOf(Configuration configuration) {
        long index = 0;
        for (Map.Entry<String, Axis> entry : axes.entrySet()) {
            Object value = configuration.values().get(entry.getKey());
            int levelIndex = entry.getValue().indexOf(Optional.ofNullable(value));
            if (levelIndex < 0) {
                return -1;
            }
            index = index * entry.getValue().size() + levelIndex;
        }
        return axes.keySet().containsAll(configuration.values().keySet()) ? index : -1;
    }

    Block withAxis(String key, Axis axis) {
        SequencedMap<String, Axis> newAxes = new LinkedHashMap<>(axes);
        if (axis.equals(Axis.UNSET)) {
            newAxes.remove(key);
        } else {
            newAxes.put(key, axis);
        }
        return new Block(Collections.unmodifiableSequencedMap(newAxes));
    }

    /** Returns the set difference of this block and {@code other}, as disjoint blocks. */
    List<Block> subtract(Block other) {
        Set<String> keys = new LinkedHashSet<>(axes.keySet());
        keys.addAll(other.axes.keySet());
        List<Block> difference = new ArrayList<>();
        Block remainder = this;
        for (String key : keys) {
            Axis intersection = getAxis(key).filterLevels(other.getAxis(key), true);
            if (intersection.size() == 0) {
                return List.of(this);
            }
            if (intersection.size() < getAxis(key).size()) {
                difference.add(remainder.withAxis(key, getAxis(key).filterLevels(other.getAxis(key), false)));
                remainder = remainder.withAxis(key, intersection);
            }
        }
        return List.copyOf(difference);
    }
}
