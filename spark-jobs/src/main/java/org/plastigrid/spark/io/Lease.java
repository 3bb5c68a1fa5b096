package org.plastigrid.spark.io;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * A lock for file systems that have none. Each driver creates a ticket file that sorts after those it listed. The
 * last ticket holds the lock, and its owner rewrites it as a heartbeat. This needs neither synchronised clocks nor an
 * exclusive create.
 */
final class Lease implements DirectoryLock {
    static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(3);
    private static final int MAX_MISSED_HEARTBEATS = 7;
    private static final String RELEASED_SUFFIX = ".released";

    private final StoragePath directory;
    private final String ticket;
    private final CountDownLatch closeSignal = new CountDownLatch(1);

    private Lease(StoragePath directory, String ticket) {
        this.directory = directory;
        this.ticket = ticket;
    }

    static Optional<DirectoryLock> tryAcquire(StoragePath directory, Duration heartbeatInterval)
            throws IOException, InterruptedException {
        List<String> earlierTickets = listTickets(directory);
        long sequenceNumber = 1;
        if (!earlierTickets.isEmpty()) {
            String lastTicket = earlierTickets.getLast();
            if (!lastTicket.endsWith(RELEASED_SUFFIX) && isAlive(directory, lastTicket, heartbeatInterval)) {
                return Optional.empty();
            }
            sequenceNumber += Long.parseLong(lastTicket.substring(0, lastTicket.indexOf('-')));
        }
        Lease lease = new Lease(directory, String.format(Locale.ROOT, "%012d-%s", sequenceNumber, UUID.randomUUID()));
        lease.writeTicket(lease.ticket);
        if (!lease.isHeld()) {
            return Optional.empty();
        }
        for (String name : earlierTickets) {
            directory.resolve(name).delete();
        }
        Thread heartbeatThread = new Thread(() -> lease.sendHeartbeats(heartbeatInterval), "plastigrid-lease");
        heartbeatThread.setDaemon(true);
        heartbeatThread.start();
        return Optional.of(lease);
    }

    private static List<String> listTickets(StoragePath directory) throws IOException {
        return directory.listNames().stream()
                .filter(name -> name.matches("\\d{12}-.*"))
                .toList();
    }

    private static boolean isAlive(StoragePath directory, String ticket, Duration heartbeatInterval)
            throws IOException, InterruptedException {
        StoragePath file = directory.resolve(ticket);
        try {
            long modifiedMillis = file.getModifiedMillis();
            for (int poll = 0; poll < 2 * MAX_MISSED_HEARTBEATS; poll++) {
                Thread.sleep(heartbeatInterval.toMillis() / 2);
                if (directory.resolve(ticket + RELEASED_SUFFIX).exists()) {
                    return false;
                }
                if (file.getModifiedMillis() != modifiedMillis) {
                    return true;
                }
            }
            return false;
        } catch (FileNotFoundException | NoSuchFileException _) {
            // Another driver has acquired the lease and deleted this ticket.
            return true;
        }
    }

    private void sendHeartbeats(Duration heartbeatInterval) {
        try {
            while (!closeSignal.await(heartbeatInterval.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    writeTicket(ticket);
                } catch (IOException e) {
                    LoggerFactory.getLogger(Lease.class)
                            .warn("cannot renew {}: {}", directory.getLocation(), e.toString());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeTicket(String name) throws IOException {
        directory.resolve(name).write(out -> out.write('\n'));
    }

    @Override
    public boolean isHeld() throws IOException {
        List<String> tickets = listTickets(directory);
        return !tickets.isEmpty() && tickets.getLast().equals(ticket);
    }

    /** The last ticket is never deleted, or a suspended driver's ticket would become the last again. */
    @Override
    public void close() throws IOException {
        closeSignal.countDown();
        writeTicket(ticket + RELEASED_SUFFIX);
    }
}
