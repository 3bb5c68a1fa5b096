package org.plastigrid.spark.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a file, which is released when the process ends. */
record LocalFileLock(
        Path file, FileChannel channel, @Nullable Object fileKey) implements DirectoryLock {
    static Optional<DirectoryLock> tryAcquire(LocalStoragePath directory) throws IOException {
        // Within a directory, as a lease is, so that results can be copied from one kind of file system to the other.
        LocalStoragePath file = (LocalStoragePath) directory.resolve("0");
        file.createParentDirectories();
        FileChannel channel = FileChannel.open(file.toPath(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean isAcquired;
        try {
            isAcquired = channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            // This process already holds the lock.
            isAcquired = false;
        }
        if (!isAcquired) {
            channel.close();
            return Optional.empty();
        }
        return Optional.of(new LocalFileLock(file.toPath(), channel, readFileKey(file.toPath())));
    }

    private static @Nullable Object readFileKey(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** Compares file keys, since a driver that recreates a deleted directory locks a new file of the same name. */
    @Override
    public boolean isHeld() throws IOException {
        return channel.isOpen() && Files.exists(file) && Objects.equals(fileKey, readFileKey(file));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
