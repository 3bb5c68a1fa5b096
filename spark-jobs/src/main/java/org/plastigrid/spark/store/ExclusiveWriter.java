package org.plastigrid.spark.store;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.plastigrid.input.IoErrors;
import org.plastigrid.spark.io.DirectoryLock;
import org.plastigrid.spark.io.ParquetTableWriter;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.io.TableColumn;

/** Holds one lock of a result directory, and publishes files atomically by way of a staging directory. */
public final class ExclusiveWriter implements Closeable {
    private final StagingDirectory staging;
    private final DirectoryLock lock;
    private final StoragePath lockPath;
    private boolean isClosed;
    private boolean hasIncompleteCommit;

    private ExclusiveWriter(StagingDirectory staging, DirectoryLock lock, StoragePath lockPath) {
        this.lockPath = lockPath;
        this.staging = staging;
        this.lock = lock;
    }

    /** {@code lockDirectory} holds the lock and the staged files. Empty if another driver holds the lock. */
    static Optional<ExclusiveWriter> tryAcquire(StoragePath root, StoragePath lockDirectory)
            throws IOException, InterruptedException {
        StoragePath lockPath = lockDirectory.resolve("lock");
        Optional<DirectoryLock> lock = DirectoryLock.tryAcquire(lockPath);
        if (lock.isEmpty()) {
            return Optional.empty();
        }
        StagingDirectory staging = StagingDirectory.of(root, lockDirectory);
        try {
            // Also fences off a former holder: whatever it staged before its last lock check is now gone.
            staging.recover();
        } catch (IOException | RuntimeException e) {
            try (DirectoryLock _ = lock.get()) {
                throw e;
            }
        }
        return Optional.of(new ExclusiveWriter(staging, lock.get(), lockPath));
    }

    /** The directory that this writer publishes to. */
    public StoragePath getRoot() {
        return staging.root();
    }

    /** Creates or replaces the file at {@code path} in the result directory. A failure leaves the old or new one. */
    public synchronized void publish(String path, StoragePath.ContentWriter content) throws IOException {
        StoragePath target = getRoot().resolve(path);
        if (hasIncompleteCommit) {
            // Recovery would move the earlier file after this one, and so out of order.
            throw new IOException("cannot write " + target.getLocation() + ": an earlier write is incomplete");
        }
        StoragePath staged = staging.allocateFile();
        try {
            staged.write(content);
            requireLock();
            if (target.isLocal()) {
                staged.moveTo(target);
            } else {
                hasIncompleteCommit = true;
                StoragePath marker = staging.commit(staged, path);
                // A new holder that listed the markers before this one existed deletes the staged file.
                requireLock();
                staged.moveTo(target);
                marker.delete();
                hasIncompleteCommit = false;
            }
        } catch (IOException e) {
            IOException failure =
                    new IOException("cannot write " + target.getLocation() + ": " + IoErrors.describe(e), e);
            try {
                // A committed file may be the only copy left.
                if (!hasIncompleteCommit) {
                    staged.delete();
                }
            } catch (IOException deleteFailure) {
                failure.addSuppressed(deleteFailure);
            }
            throw failure;
        }
    }

    private void requireLock() throws IOException {
        if (isClosed || !lock.isHeld()) {
            throw new IOException("lock " + lockPath.getLocation()
                    + " is no longer held: the result directory was deleted or another driver acquired the lock");
        }
    }

    /** Replaces the table directory {@code name}. It is one file, so that no reader sees a mix of two versions. */
    public <T> void publishTable(String name, List<TableColumn<T>> columns, Iterator<T> rows) throws IOException {
        publish(name + "/" + name + ".parquet", out -> ParquetTableWriter.write(out, columns, rows));
    }

    @Override
    public synchronized void close() throws IOException {
        if (!isClosed) {
            isClosed = true;
            lock.close();
        }
    }
}
