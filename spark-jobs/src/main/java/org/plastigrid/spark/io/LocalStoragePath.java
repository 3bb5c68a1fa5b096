package org.plastigrid.spark.io;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.plastigrid.input.Source;

/** Uses {@code java.nio.file}, since Hadoop's local file system would leave checksum files among the tables, and is slow to load. */
record LocalStoragePath(String pathName, Map<String, String> hadoopSettings) implements StoragePath {
    private static final int MAX_LINK_COUNT = 40;

    Path toPath() {
        return Path.of(pathName);
    }

    private LocalStoragePath withPath(Path path) {
        return new LocalStoragePath(path.toString(), hadoopSettings);
    }

    @Override
    public String getLocation() {
        return pathName;
    }

    @Override
    public String getName() {
        return String.valueOf(toPath().getFileName());
    }

    @Override
    public Source resolveSibling(String other) {
        return StoragePath.isUri(other)
                ? StoragePath.of(other, hadoopSettings)
                : withPath(toPath().resolveSibling(other));
    }

    @Override
    public StoragePath resolve(String name) {
        return withPath(toPath().resolve(name));
    }

    @Override
    public boolean exists() {
        return Files.exists(toPath());
    }

    @Override
    public boolean isDirectory() {
        return Files.isDirectory(toPath());
    }

    @Override
    public List<String> listNames() throws IOException {
        // Files.exists is also false after an I/O error, and stored runs would then count as missing.
        if (Files.notExists(toPath())) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(toPath())) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    @Override
    public long getSize() throws IOException {
        return Files.size(toPath());
    }

    @Override
    public long getModifiedMillis() throws IOException {
        return Files.getLastModifiedTime(toPath()).toMillis();
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(toPath());
    }

    @Override
    public void write(ContentWriter content) throws IOException {
        createParentDirectories();
        try (FileOutputStream file = new FileOutputStream(pathName)) {
            OutputStream buffered = new BufferedOutputStream(file, 1 << 16);
            content.writeTo(buffered);
            buffered.flush();
            file.getFD().sync();
        }
    }

    @Override
    public void moveTo(StoragePath target) throws IOException {
        LocalStoragePath local = (LocalStoragePath) target;
        local.createParentDirectories();
        Files.move(toPath(), local.toPath(), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void replace(ContentWriter content) throws IOException {
        if (exists() && !Files.isRegularFile(toPath())) {
            // A rename would replace the device or the pipe itself.
            try (OutputStream out = Files.newOutputStream(toPath())) {
                content.writeTo(out);
            }
            return;
        }
        LocalStoragePath target = toCanonical();
        LocalStoragePath temporary =
                withPath(target.toPath().resolveSibling(".plastigrid-" + UUID.randomUUID() + ".tmp"));
        try (Closeable _ = temporary::delete) {
            temporary.write(content);
            PosixFileAttributeView attributes =
                    Files.getFileAttributeView(target.toPath(), PosixFileAttributeView.class);
            if (attributes != null && target.exists()) {
                Files.setPosixFilePermissions(
                        temporary.toPath(), attributes.readAttributes().permissions());
            }
            temporary.moveTo(target);
        }
    }

    @Override
    public LocalStoragePath toCanonical() throws IOException {
        Path canonical = toPath().toFile().getCanonicalFile().toPath();
        // getCanonicalFile leaves a link whose target does not exist yet.
        for (int linkCount = 0; Files.isSymbolicLink(canonical) && !exists(); linkCount++) {
            if (linkCount == MAX_LINK_COUNT) {
                throw new FileSystemException(pathName, null, "too many levels of symbolic links");
            }
            Path target = canonical.resolveSibling(Files.readSymbolicLink(canonical));
            canonical = target.toFile().getCanonicalFile().toPath();
        }
        return withPath(canonical);
    }

    @Override
    public Optional<StoragePath> findParent() {
        return Optional.ofNullable(toPath().toAbsolutePath().getParent()).map(this::withPath);
    }

    @Override
    public boolean isWritable() {
        Path existing = toPath().toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Files.isWritable(existing) && (exists() || Files.isDirectory(existing));
    }

    void createParentDirectories() throws IOException {
        Path parent = toPath().getParent();
        if (parent != null) {
            Files.createDirectories(parent);
        }
    }

    @Override
    public void delete() throws IOException {
        if (exists()) {
            PathUtils.delete(toPath());
        }
    }

    @Override
    public InputFile toParquetInputFile() {
        return new LocalInputFile(toPath());
    }
}
