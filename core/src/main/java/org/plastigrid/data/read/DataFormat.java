package org.plastigrid.data.read;

import java.io.IOException;
import java.util.List;

/** A data file format. {@link DataFormats} loads the implementations as services, so each is public and stateless. */
public interface DataFormat {
    /** The evidence by which a format is detected. The first format that matches, in this order, reads the file. */
    enum Precedence {
        FILE_NAME,
        /** The first bytes. */
        SIGNATURE,
        /** An archive or a directory whose files have a format of their own. */
        CONTAINER,
        /** The first bytes of a binary format that has no reader. */
        UNSUPPORTED,
        /** Declarations at the start of a text. */
        TEXT_HEADER,
        /** The syntax of the first rows. */
        TEXT_ROWS,
        FALLBACK
    }

    Precedence getPrecedence();

    /** The values of {@code data.format} that select it. Without any, {@link #matches} decides under every value. */
    default List<String> getNames() {
        return List.of();
    }

    /** Whether the file has this format. It must not consume the file's stream. */
    boolean matches(DataFile file) throws IOException;

    /** Opens a cursor, which must close the file's stream if it uses it. */
    RowCursor open(DataFile file) throws IOException;

    /** Whether {@link #open} applies {@code data.transpose}. */
    default boolean supportsTranspose() {
        return false;
    }
}
