package org.plastigrid.input;

import java.util.List;

/** A regular file whose content comes from another source, such as an entry of an archive or a local copy of a pipe. */
public interface DerivedSource extends Source {
    /** The source that this one is derived from. A record component of this name implements it. */
    Source origin();

    @Override
    default Source resolveSibling(String path) {
        return origin().resolveSibling(path);
    }

    @Override
    default boolean exists() {
        return true;
    }

    @Override
    default boolean isDirectory() {
        return false;
    }

    @Override
    default List<Source> listChildren() {
        return List.of();
    }
}
