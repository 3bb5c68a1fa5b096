package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;

/** A ZIP archive that holds one data file, in any format. */
public final class ZipFormat implements DataFormat {
    static final String SIGNATURE = "PK\3\4";

    private static final int MAX_LISTED_ENTRIES = 5;

    /** Hidden files, and the documentation that is published with a data set. */
    private static final Pattern NOT_DATA =
            Pattern.compile("(?is)(.*/)?(__MACOSX/.*|\\.[^/]+|_SUCCESS|Thumbs\\.db|desktop\\.ini|index"
                    + "|(readme|licen[cs]e|citation)[^/]*|[^/]*\\.(names|md|pdf|html?|docx?|rtf))");

    @Override
    public Precedence getPrecedence() {
        return Precedence.CONTAINER;
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return file.getPrefix().startsWith(SIGNATURE);
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        List<ZipEntrySource> entries = ZipEntrySource.listEntries(file.getSource(), file.getStream());
        List<String> paths = entries.stream().map(ZipEntrySource::path).toList();
        if (paths.stream().anyMatch("[Content_Types].xml"::equalsIgnoreCase)) {
            try (DataFile workbook = file.withSource(file.getSource())) {
                return new XlsxFormat().open(workbook);
            }
        }
        if (paths.containsAll(List.of("mimetype", "content.xml"))) {
            throw new InputException(
                    file.getLocation(), "is an OpenDocument file, which is not supported; save it as xlsx or CSV");
        }
        if (file.getSource() instanceof ZipEntrySource) {
            throw new InputException(file.getLocation(), "is a ZIP archive inside another; extract it");
        }
        List<ZipEntrySource> dataEntries = entries.stream()
                .filter(entry -> !NOT_DATA.matcher(entry.path()).matches())
                .toList();
        if (dataEntries.isEmpty()) {
            throw new InputException(
                    file.getLocation(),
                    "cannot be read: the ZIP archive holds no data file; check that it is the right file");
        }
        if (dataEntries.size() > 1) {
            throw new InputException(
                    file.getLocation(),
                    "is a ZIP archive of %d files (%s%s); extract it, and give the path of one data file or of an image directory"
                            .formatted(
                                    dataEntries.size(),
                                    dataEntries.stream()
                                            .limit(MAX_LISTED_ENTRIES)
                                            .map(ZipEntrySource::path)
                                            .collect(Collectors.joining(", ")),
                                    dataEntries.size() > MAX_LISTED_ENTRIES ? ", ..." : ""));
        }
        return DataFormats.open(file.withSource(dataEntries.getFirst()));
    }

    /** The entry's format decides. */
    @Override
    public boolean supportsTranspose() {
        return true;
    }
}
