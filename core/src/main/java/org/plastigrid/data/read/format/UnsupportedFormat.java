package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;

/** Rejects binary formats by name, since reading them as text would report an encoding error. */
public final class UnsupportedFormat implements DataFormat {
    private static final String CONVERT = "save the table as Parquet or CSV";
    private static final String EXTRACT = "extract it, or compress it with gzip or ZIP";

    private record Signature(Pattern prefix, String description, String hint) {
        Signature(String prefix, String description, String hint) {
            this(Pattern.compile(prefix, Pattern.DOTALL), description, hint);
        }
    }

    private static final List<Signature> SIGNATURES = List.of(
            new Signature(
                    "\\xd0\\xcf\\x11\\xe0", "an xls or encrypted workbook", "save it as xlsx or CSV, with no password"),
            // A control character distinguishes these from a header such as ORCID.
            new Signature("ORC.*[\\x00-\\x08]", "an ORC file", CONVERT),
            new Signature("PARE.*[\\x00-\\x08]", "an encrypted Parquet file", "save it without encryption"),
            new Signature("Obj\\x01", "an Avro file", CONVERT),
            new Signature("ARROW1\\x00", "an Arrow or Feather file", CONVERT),
            new Signature("\\x89HDF\\r\\n", "an HDF5 file", CONVERT),
            new Signature("\\x93NUMPY", "a NumPy array file", CONVERT),
            new Signature("SQLite format 3\\x00", "an SQLite database", CONVERT),
            new Signature("\\$FL[23]@\\(#\\)", "an SPSS file", CONVERT),
            new Signature("<stata_dta>", "a Stata file", CONVERT),
            new Signature("BZh[1-9]1AY&SY", "a bzip2 file", EXTRACT),
            new Signature("\\xfd7zXZ\\x00", "an xz file", EXTRACT),
            new Signature("\\x28\\xb5\\x2f\\xfd", "a Zstandard file", EXTRACT),
            new Signature("7z\\xbc\\xaf", "a 7z archive", EXTRACT),
            new Signature("Rar!\\x1a\\x07", "a RAR archive", EXTRACT),
            new Signature(".{256}\\x00ustar", "a tar archive", EXTRACT));

    @Override
    public Precedence getPrecedence() {
        return Precedence.UNSUPPORTED;
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return findSignature(file.getPrefix()).isPresent();
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        Signature signature = findSignature(file.getPrefix()).orElseThrow();
        throw new InputException(
                file.getLocation(), "is " + signature.description() + ", which is not supported; " + signature.hint());
    }

    private static Optional<Signature> findSignature(String prefix) {
        return SIGNATURES.stream()
                .filter(signature -> signature.prefix().matcher(prefix).lookingAt())
                .findFirst();
    }
}
