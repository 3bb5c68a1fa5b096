package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.PartFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;

/** A directory that holds one table as part files of delimited text. */
public final class PartDirectoryFormat implements DataFormat {
    /** The part names of Spark, MapReduce and Arrow; Dask; Hive; DuckDB. Other names may be different tables. */
    private static final Pattern PART_NAME =
            Pattern.compile("part-([mr]-)?\\d+.*|\\d+\\.part(\\.gz)?|\\d{6}_\\d+(\\.gz)?|data_\\d+\\.csv(\\.gz)?");

    private record SizedPart(PartFile part, long bytes) {}

    @Override
    public Precedence getPrecedence() {
        return Precedence.CONTAINER;
    }

    @Override
    public boolean matches(DataFile file) {
        return file.isDirectory();
    }

    @Override
    public RowCursor open(DataFile directory) throws IOException {
        List<SizedPart> parts = new ArrayList<>();
        for (PartFile part : directory.getParts()) {
            parts.add(new SizedPart(part, part.file().getSize()));
        }
        // Detection of the format, the delimiter and the header is most reliable in the largest part.
        SizedPart largest = parts.stream()
                .filter(part -> part.bytes() > 0)
                .max(Comparator.comparingLong(SizedPart::bytes))
                .orElseThrow(() -> new InputException(
                        directory.getLocation(), "is a directory with no data files; give the path of a data file"));
        try (DataFile sample = directory.withSource(largest.part().file())) {
            DataFormat format = DataFormats.selectFormat(sample);
            if (format.getPrecedence() == Precedence.UNSUPPORTED) {
                return format.open(sample);
            }
            checkPartNames(directory);
            if (!(format instanceof DelimitedFormat)) {
                throw new InputException(
                        directory.getLocation(),
                        "part files are read only as Parquet or delimited text, and "
                                + sample.getSource().getName() + " is neither; give the path of one data file");
            }
            return DelimitedFormat.openParts(directory, sample);
        }
    }

    private static void checkPartNames(DataFile directory) throws IOException {
        for (PartFile part : directory.getParts()) {
            if (!PART_NAME.matcher(part.file().getName()).matches()) {
                throw new InputException(
                        directory.getLocation(),
                        "is a directory, and " + part.file().getName()
                                + " in it is not named as a part of one table, such as part-00000.csv; give the path of one data file");
            }
        }
    }
}
