package org.plastigrid.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A file or directory to read, on any file system. The Spark module supplies the Hadoop implementation. */
public interface Source {
    static Source of(Path path) {
        return new LocalSource(path);
    }

    /** The path or URI, as messages show it. */
    String getLocation();

    /** The last element of the location. */
    String getName();

    /** The source at {@code path}, which is absolute or relative to this file's directory. */
    Source resolveSibling(String path);

    boolean exists() throws IOException;

    boolean isDirectory() throws IOException;

    /** The entries of a directory, sorted by name. */
    List<Source> listChildren() throws IOException;

    long getSize() throws IOException;

    InputStream open() throws IOException;
}
