package org.plastigrid.parameter;

/**
 * The defaults and parsing rules that resolve a study's text. A result directory records its version, so a corrected
 * default does not change which runs a stored study names.
 */
public enum DefaultsVersion {
    /** Release 0.1.0. */
    V1(1),
    /** From release 0.2.0. */
    V2(2);

    public static final DefaultsVersion CURRENT = V2;

    private final int number;

    DefaultsVersion(int number) {
        this.number = number;
    }

    /** The inverse of {@link #getNumber}. */
    public static DefaultsVersion of(int number) {
        for (DefaultsVersion version : values()) {
            if (version.number == number) {
                return version;
            }
        }
        throw new IllegalArgumentException("defaults_version is " + number + ", but must be 1 to " + CURRENT.number);
    }

    /** The value of {@code defaults_version} in a manifest. */
    public int getNumber() {
        return number;
    }
}
