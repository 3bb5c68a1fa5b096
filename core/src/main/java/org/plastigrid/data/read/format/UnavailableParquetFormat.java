package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;

/** Rejects Parquet if the Spark module, whose reader takes precedence, is not on the class path. */
public final class UnavailableParquetFormat implements DataFormat {
    /** The magic number, and the first byte of a page header or of the footer. */
    private static final String SIGNATURE = "PAR1\25";

    @Override
    public Precedence getPrecedence() {
        return Precedence.UNSUPPORTED;
    }

    @Override
    public List<String> getNames() {
        return List.of("parquet");
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return file.getPrefix().startsWith(SIGNATURE);
    }

    @Override
    public RowCursor open(DataFile file) {
        throw new InputException(file.getLocation(), "Parquet is read by plastigrid.jar; put it on the class path");
    }
}
