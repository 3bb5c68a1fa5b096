package org.plastigrid.spark.io;

import java.io.IOException;
import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.PartFile;
import org.plastigrid.data.read.RowCursor;

/** A Parquet file, or a directory of them with any {@code key=value} directories as columns. Its library is Spark's. */
public final class ParquetDataFormat implements DataFormat {
    /** The magic number and the first byte of a page header, since a text file may start with "PAR1" too. */
    private static final String SIGNATURE = "PAR1\25";

    @Override
    public Precedence getPrecedence() {
        return Precedence.SIGNATURE;
    }

    @Override
    public List<String> getNames() {
        return List.of("parquet");
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        if (!file.isDirectory()) {
            return file.getPrefix().startsWith(SIGNATURE);
        }
        List<PartFile> parts = file.getParts();
        if (parts.isEmpty()) {
            return false;
        }
        // Hive's part files have no extension.
        try (DataFile first = file.withSource(parts.getFirst().file())) {
            return parts.stream().anyMatch(part -> part.file().getName().endsWith(".parquet"))
                    || first.getPrefix().startsWith("PAR1");
        }
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        // The library opens its own seekable streams.
        file.close();
        return new ParquetCursor(file.getParts(), file.getMemoryBudget());
    }
}
