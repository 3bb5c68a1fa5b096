package org.plastigrid.input;

import java.util.Objects;

/** The running release of Plastigrid. */
public final class Release {
    private Release() {}

    /** The version in the jar's manifest, or {@code unpackaged} when the classes are not in a jar. */
    public static String getVersion() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
