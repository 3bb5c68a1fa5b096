package org.plastigrid.input;

/**
 * An enum constant that users type or files store. Its key is a literal, so renaming the constant changes no format.
 */
public interface Keyed {
    /** The spelling in study files, tables and stored files. */
    String getKey();

    /** Returns the constant of {@code type} with this key, or throws {@link IllegalArgumentException}. */
    static <E extends Enum<E> & Keyed> E parseKey(Class<E> type, String key) {
        for (E constant : type.getEnumConstants()) {
            if (constant.getKey().equals(key)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(type.getName() + " has no constant with the key \"" + key + "\"");
    }
}
