package org.plastigrid.spark.store;

import java.io.IOException;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;

/** The file system denies writing to a result directory. The cause is an {@link InputException} with the hint. */
public final class ReadOnlyException extends IOException {
    private static final long serialVersionUID = 1;

    ReadOnlyException(StoragePath root, String reason) {
        super(new InputException(
                root.getLocation(), "cannot write here (" + reason + "); use a directory that you may write to"));
    }
}
