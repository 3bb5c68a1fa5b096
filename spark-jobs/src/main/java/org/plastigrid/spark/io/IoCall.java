package org.plastigrid.spark.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.plastigrid.input.IoErrors;

/** A call into a file system or into the Parquet library. */
@FunctionalInterface
interface IoCall<T> {
    T call() throws IOException;

    /** Makes a call into a file system. Connectors report some failures, such as S3A's closed pool, as unchecked. */
    static <T> T callFileSystem(IoCall<T> call) throws IOException {
        try {
            return call.call();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (RuntimeException e) {
            throw new IOException(IoErrors.describe(e), e);
        }
    }

    /** As {@link #callFileSystem}, for a call without a result. */
    static void runOnFileSystem(Action action) throws IOException {
        callFileSystem(() -> {
            action.run();
            return true;
        });
    }

    /** A call without a result. */
    @FunctionalInterface
    interface Action {
        void run() throws IOException;
    }
}
