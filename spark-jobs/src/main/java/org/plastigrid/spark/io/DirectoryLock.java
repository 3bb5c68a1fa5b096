package org.plastigrid.spark.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Held by one driver at a time, and released automatically when that driver's process ends. */
public sealed interface DirectoryLock extends Closeable permits LocalFileLock, Lease {
    /** Empty if a running driver holds it. */
    static Optional<DirectoryLock> tryAcquire(StoragePath directory) throws IOException, InterruptedException {
        return directory instanceof LocalStoragePath local
                ? LocalFileLock.tryAcquire(local)
                : Lease.tryAcquire(directory, Lease.HEARTBEAT_INTERVAL);
    }

    /** False once another driver may have acquired it. */
    boolean isHeld() throws IOException;
}
