package org.plastigrid.spark.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.StoreFixtures.toStoragePath;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
    private static final Duration SHORT_INTERVAL = Duration.ofMillis(20);
    private static final Duration LONG_INTERVAL = Duration.ofDays(1);

    @TempDir
    Path directory;

    @Test
    void rejectsAcquisitionWhileHolderRenews() throws Exception {
        try (DirectoryLock first =
                Lease.tryAcquire(toStoragePath(directory), SHORT_INTERVAL).orElseThrow()) {
            assertThat(Lease.tryAcquire(toStoragePath(directory), Duration.ofSeconds(1)))
                    .isEmpty();
            assertThat(first.isHeld()).isTrue();
        }
    }

    @Test
    void acquiresReleasedLeaseWithoutWaiting() throws Exception {
        Lease.tryAcquire(toStoragePath(directory), LONG_INTERVAL).orElseThrow().close();

        try (DirectoryLock second =
                Lease.tryAcquire(toStoragePath(directory), LONG_INTERVAL).orElseThrow()) {
            assertThat(second.isHeld()).isTrue();
        }
    }

    @Test
    void revokesExpiredLeasePermanently() throws Exception {
        try (DirectoryLock suspended =
                Lease.tryAcquire(toStoragePath(directory), LONG_INTERVAL).orElseThrow()) {
            try (DirectoryLock second =
                    Lease.tryAcquire(toStoragePath(directory), SHORT_INTERVAL).orElseThrow()) {
                assertThat(second.isHeld()).isTrue();
                assertThat(suspended.isHeld()).isFalse();
            }
            assertThat(suspended.isHeld()).isFalse();
        }
    }
}
