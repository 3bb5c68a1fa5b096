package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.spark.store.RunWriter;

/**
 * Buffers completed runs for {@code runs/}. The flush interval doubles from 2 to 45 seconds, so that a crash loses little
 * of a short study and a long study writes few files.
 */
public final class BufferedRunWriter {
    private static final long INITIAL_FLUSH_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long MAX_FLUSH_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(45);
    private static final long MAX_BUFFERED_BYTES = 48 << 20;

    private final RunWriter writer;
    private final LongSupplier nanoTime;
    private final Queue<RunBatch> bufferedBatches = new ConcurrentLinkedQueue<>();
    private final AtomicLong bufferedBytes = new AtomicLong();
    private long flushIntervalNanos = INITIAL_FLUSH_INTERVAL_NANOS;
    private long lastFlushNanos;

    public BufferedRunWriter(RunWriter writer, LongSupplier nanoTime) {
        this.writer = writer;
        this.nanoTime = nanoTime;
        lastFlushNanos = nanoTime.getAsLong();
    }

    /** Thread-safe and non-blocking. */
    void add(RunBatch batch) {
        bufferedBytes.addAndGet(batch.estimateHeapBytes());
        bufferedBatches.add(batch);
    }

    synchronized void flushIfDue() throws IOException {
        if (!bufferedBatches.isEmpty()
                && (bufferedBytes.get() >= MAX_BUFFERED_BYTES
                        || nanoTime.getAsLong() - lastFlushNanos >= flushIntervalNanos)) {
            flush();
            flushIntervalNanos = Math.min(2 * flushIntervalNanos, MAX_FLUSH_INTERVAL_NANOS);
        }
    }

    /** Writes all buffered batches. A failed write is not retried, since it may already have stored them. */
    public synchronized void flush() throws IOException {
        List<RunBatch> batches = new ArrayList<>();
        for (RunBatch batch = bufferedBatches.poll(); batch != null; batch = bufferedBatches.poll()) {
            batches.add(batch);
            bufferedBytes.addAndGet(-batch.estimateHeapBytes());
        }
        lastFlushNanos = nanoTime.getAsLong();
        if (!batches.isEmpty()) {
            writer.append(batches);
        }
    }
}
