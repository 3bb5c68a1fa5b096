package org.plastigrid.spark.io;

import static org.plastigrid.spark.io.IoCall.callFileSystem;
import static org.plastigrid.spark.io.IoCall.runOnFileSystem;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.InputFile;
import org.apache.spark.util.SerializableConfiguration;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;

/**
 * Carries its configuration, so that an executor reaches the same file system as the driver. Every failure of the
 * connector, also in a stream, is thrown as an {@link IOException}.
 */
record HadoopStoragePath(Path path, SerializableConfiguration configuration) implements StoragePath {
    static StoragePath of(String uri, Map<String, String> hadoopSettings) {
        Configuration configuration = new Configuration();
        hadoopSettings.forEach(configuration::set);
        return new HadoopStoragePath(new Path("/"), new SerializableConfiguration(configuration)).qualifyUri(uri);
    }

    private StoragePath qualifyUri(String uri) {
        try {
            Path unqualified = new Path(uri);
            return withPath(unqualified.getFileSystem(configuration.value()).makeQualified(unqualified));
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    uri,
                    "cannot open this file system (" + e.getMessage() + "); check the address, that HADOOP_CONF_DIR"
                            + " is set, and that the file system's connector is on the class path");
        }
    }

    private StoragePath withPath(Path other) {
        return new HadoopStoragePath(other, configuration);
    }

    private FileSystem getFileSystem() throws IOException {
        return path.getFileSystem(configuration.value());
    }

    private FileStatus getStatus() throws IOException {
        return callFileSystem(() -> getFileSystem().getFileStatus(path));
    }

    @Override
    public String getLocation() {
        return path.toString();
    }

    @Override
    public String getName() {
        return path.getName();
    }

    @Override
    public Source resolveSibling(String other) {
        if (other.startsWith("file:/")) {
            return StoragePath.of(other, Map.of());
        }
        return StoragePath.isUri(other)
                ? qualifyUri(other)
                : withPath(new Path(path.getParent(), toLiteralPath(other)));
    }

    @Override
    public StoragePath resolve(String name) {
        return withPath(new Path(path, toLiteralPath(name)));
    }

    /** Hadoop would read the text before a colon as a URI scheme. */
    private static Path toLiteralPath(String path) {
        return new Path(null, null, path);
    }

    @Override
    public boolean exists() throws IOException {
        return callFileSystem(() -> getFileSystem().exists(path));
    }

    @Override
    public boolean isDirectory() throws IOException {
        return exists() && getStatus().isDirectory();
    }

    @Override
    public List<String> listNames() throws IOException {
        try {
            return Arrays.stream(callFileSystem(() -> getFileSystem().listStatus(path)))
                    .map(entry -> entry.getPath().getName())
                    .sorted()
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public long getSize() throws IOException {
        return getStatus().getLen();
    }

    @Override
    public long getModifiedMillis() throws IOException {
        return getStatus().getModificationTime();
    }

    @Override
    public InputStream open() throws IOException {
        return new ConnectorInputStream(callFileSystem(() -> getFileSystem().open(path)));
    }

    @Override
    public void write(ContentWriter content) throws IOException {
        try (OutputStream out =
                new ConnectorOutputStream(callFileSystem(() -> getFileSystem().create(path, true)))) {
            content.writeTo(out);
        }
    }

    @Override
    public void moveTo(StoragePath target) throws IOException {
        Path destination = ((HadoopStoragePath) target).path;
        try {
            runOnFileSystem(() -> tryMoveTo(destination));
        } catch (IOException firstFailure) {
            // The failed attempt may have deleted the target, which other programs would then miss.
            try {
                runOnFileSystem(() -> tryMoveTo(destination));
            } catch (IOException secondFailure) {
                firstFailure.addSuppressed(secondFailure);
                throw firstFailure;
            }
        }
    }

    private void tryMoveTo(Path destination) throws IOException {
        FileSystem fileSystem = getFileSystem();
        if (!fileSystem.exists(destination)) {
            renameTo(destination);
        } else if (fileSystem.hasPathCapability(destination, CommonPathCapabilities.ABORTABLE_STREAM)) {
            uploadTo(destination);
            delete();
        } else {
            try {
                FileContext.getFileContext(destination.toUri(), configuration.value())
                        .rename(path, destination, Options.Rename.OVERWRITE);
            } catch (UnsupportedFileSystemException noFileContext) {
                if (!exists()) {
                    throw new FileNotFoundException(path + " does not exist");
                }
                fileSystem.delete(destination, false);
                renameTo(destination);
            }
        }
    }

    private void renameTo(Path destination) throws IOException {
        if (!getFileSystem().mkdirs(destination.getParent()) || !getFileSystem().rename(path, destination)) {
            throw new IOException("cannot move " + path + " to " + destination);
        }
    }

    /** An abortable stream, such as S3A's, replaces the object in one step when it is closed. */
    private void uploadTo(Path destination) throws IOException {
        try (InputStream in = open();
                FSDataOutputStream out = getFileSystem().create(destination, true)) {
            boolean isComplete = false;
            try {
                in.transferTo(out);
                isComplete = true;
            } finally {
                if (!isComplete) {
                    out.abort();
                }
            }
        }
    }

    @Override
    public void replace(ContentWriter content) throws IOException {
        StoragePath temporary = withPath(new Path(path.getParent(), "plastigrid-" + UUID.randomUUID() + ".tmp"));
        try {
            temporary.write(content);
        } catch (IOException | RuntimeException e) {
            try (Closeable _ = temporary::delete) {
                throw e;
            }
        }
        try {
            temporary.moveTo(this);
        } catch (IOException e) {
            throw new IOException(
                    IoErrors.describe(e) + "; if the file is missing, its new content is in " + temporary.getLocation(),
                    e);
        }
    }

    @Override
    public StoragePath toCanonical() {
        return this;
    }

    @Override
    public Optional<StoragePath> findParent() {
        return Optional.ofNullable(path.getParent()).map(this::withPath);
    }

    @Override
    public void delete() throws IOException {
        callFileSystem(() -> getFileSystem().delete(path, true));
    }

    @Override
    public InputFile toParquetInputFile() throws IOException {
        return callFileSystem(() -> HadoopInputFile.fromPath(path, configuration.value()));
    }

    private static final class ConnectorInputStream extends FilterInputStream {
        ConnectorInputStream(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            return callFileSystem(in::read);
        }

        @Override
        public int read(byte[] buffer, int offset, int maxCount) throws IOException {
            return callFileSystem(() -> in.read(buffer, offset, maxCount));
        }

        @Override
        public long skip(long count) throws IOException {
            return callFileSystem(() -> in.skip(count));
        }

        @Override
        public int available() throws IOException {
            return callFileSystem(in::available);
        }

        @Override
        public void close() throws IOException {
            runOnFileSystem(in::close);
        }
    }

    private static final class ConnectorOutputStream extends FilterOutputStream {
        ConnectorOutputStream(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int value) throws IOException {
            runOnFileSystem(() -> out.write(value));
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            runOnFileSystem(() -> out.write(bytes, offset, count));
        }

        @Override
        public void flush() throws IOException {
            runOnFileSystem(out::flush);
        }

        @Override
        public void close() throws IOException {
            runOnFileSystem(out::close);
        }
    }
}
