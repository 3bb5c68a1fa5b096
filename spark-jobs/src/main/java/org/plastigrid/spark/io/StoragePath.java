package org.plastigrid.spark.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.io.InputFile;
import org.plastigrid.input.Source;

/** A writable file or directory. A plain path is always local, whatever {@code fs.defaultFS} says. */
public sealed interface StoragePath extends Source, Serializable permits LocalStoragePath, HadoopStoragePath {
    /** Writes the content of a file. */
    @FunctionalInterface
    interface ContentWriter {
        void writeTo(OutputStream out) throws IOException;
    }

    /** {@code hadoopSettings} override those of Hadoop's own configuration files. */
    static StoragePath of(String pathOrUri, Map<String, String> hadoopSettings) {
        if (!isUri(pathOrUri)) {
            return new LocalStoragePath(pathOrUri, hadoopSettings);
        }
        return pathOrUri.startsWith("file:")
                ? new LocalStoragePath(pathOrUri.replaceFirst("^file:(//(localhost)?)?", ""), hadoopSettings)
                : HadoopStoragePath.of(pathOrUri, hadoopSettings);
    }

    static boolean isUri(String path) {
        return path.matches("[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
    }

    /** Whether this is on the driver's own disk, which executors on other machines cannot read. */
    default boolean isLocal() {
        return this instanceof LocalStoragePath;
    }

    StoragePath resolve(String name);

    /** The sorted names of a directory's entries; none if it does not exist. */
    List<String> listNames() throws IOException;

    @Override
    default List<Source> listChildren() throws IOException {
        return listNames().stream().<Source>map(this::resolve).toList();
    }

    long getModifiedMillis() throws IOException;

    /** Creates or overwrites this file, with its parent directories. It is durable on return, but visible while incomplete. */
    void write(ContentWriter content) throws IOException;

    /**
     * Replaces {@code target}: atomically on a local disk, HDFS and S3A. Elsewhere a failure may leave no target, and
     * then this file still exists.
     */
    void moveTo(StoragePath target) throws IOException;

    /** Creates or replaces this file by way of a temporary sibling, so that a failure leaves the old or the new one. */
    void replace(ContentWriter content) throws IOException;

    /** The same file under its unique name: absolute, and with symbolic links resolved as far as the path exists. */
    StoragePath toCanonical() throws IOException;

    /** False if it is known in advance that this path can be neither modified nor created. */
    default boolean isWritable() {
        return true;
    }

    /** Empty for the root of a file system. */
    Optional<StoragePath> findParent();

    /** Deletes this file or directory tree, if it exists. */
    void delete() throws IOException;

    InputFile toParquetInputFile() throws IOException;
}
