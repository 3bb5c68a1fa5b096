package org.plastigrid.spark.io;

import java.io.IOException;

/** The file system delivered a file's bytes, but they are not in the expected format or fail a checksum. */
public final class CorruptFileException extends IOException {
    private static final long serialVersionUID = 1;

    public CorruptFileException(String reason) {
        super(reason);
    }

    public CorruptFileException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
