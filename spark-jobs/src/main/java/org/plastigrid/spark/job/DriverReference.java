package org.plastigrid.spark.job;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A serializable handle to an object of the driver, for tasks in local mode. Spark serializes closures and broadcasts
 * even there, which would copy the data, and its tasks can reach the driver's objects only through a static field.
 */
record DriverReference(String key) implements Serializable {
    private static final Map<String, WeakReference<Object>> OBJECTS_BY_KEY = new ConcurrentHashMap<>();

    /** The reference is weak: the driver must retain {@code value} while its jobs run. */
    static DriverReference of(Object value) {
        String key = UUID.randomUUID().toString();
        OBJECTS_BY_KEY.values().removeIf(reference -> reference.refersTo(null));
        OBJECTS_BY_KEY.put(key, new WeakReference<>(value));
        return new DriverReference(key);
    }

    <T> T resolve(Class<T> type) {
        WeakReference<Object> reference = OBJECTS_BY_KEY.get(key);
        Object value = reference == null ? null : reference.get();
        if (value == null) {
            throw new IllegalStateException("the driver no longer retains the " + type.getName() + " with key " + key);
        }
        return type.cast(value);
    }
}
