package org.plastigrid.spark.workflow;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** Closes a resource at the end of a block, or on Ctrl-C before Spark and the file systems shut down. */
public final class ShutdownHook implements Closeable {
    /** Above the priorities of Spark's and Hadoop's hooks, which therefore run later. */
    private static final int BASE_PRIORITY = 100;

    private final Closeable resource;
    private final Runnable hook;
    private boolean isClosed;

    /** Of two hooks, the one with the greater {@code depth} runs first, as an inner block ends first. */
    ShutdownHook(int depth, Closeable resource) {
        this.resource = resource;
        hook = () -> {
            // Spark logs a stack trace for each task that ends while it shuts down.
            Configurator.setLevel("org.apache.spark", Level.OFF);
            try {
                closeOnce();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        ShutdownHookManager.get().addShutdownHook(hook, BASE_PRIORITY + depth, 1, TimeUnit.MINUTES);
    }

    /** Whether the JVM is shutting down, which makes running operations fail. */
    public static boolean isShutdownInProgress() {
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread());
            return false;
        } catch (IllegalStateException _) {
            return true;
        }
    }

    /** Both the hook and the end of the block may call this; the second caller waits for the first. */
    private synchronized void closeOnce() throws IOException {
        if (!isClosed) {
            isClosed = true;
            resource.close();
        }
    }

    @Override
    public void close() throws IOException {
        closeOnce();
        if (!isShutdownInProgress()) {
            ShutdownHookManager.get().removeShutdownHook(hook);
        }
    }
}
