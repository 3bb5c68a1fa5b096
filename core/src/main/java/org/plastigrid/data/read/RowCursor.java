package org.plastigrid.data.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a data file. Invalid content causes an {@code InputException} with its location. */
public interface RowCursor extends Closeable {
    /** The columns are constant. The description and the detected options are final only after the last row. */
    FileSchema getSchema();

    /** Moves to the next row; returns false after the last. */
    boolean next() throws IOException;

    /** The cell as a number, or NaN if it is not one. */
    double getNumber(int column);

    /** The cell as trimmed text; empty if the file has no value there. */
    String getText(int column);

    /** The cell as an image, or null if it is not one. */
    default @Nullable GrayscaleImage getImage(int column) {
        return null;
    }

    /** The file and line of the current row, for messages. */
    String getLocation();
}
