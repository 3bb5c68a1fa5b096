package org.plastigrid.data.read.format;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The non-blank records of a file, including any titles and header. */
interface RecordSource extends Closeable {
    /** The next record, valid until the next call; null at the end. */
    @Nullable
    RecordBuffer next() throws IOException;
}
