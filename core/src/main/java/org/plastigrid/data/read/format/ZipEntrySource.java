package org.plastigrid.data.read.format;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.IOUtils;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.input.DerivedSource;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;

/** A file in the ZIP archive {@code origin}. It is streamed, since a {@link Source} has no random access. */
record ZipEntrySource(Source origin, String path, long size) implements DerivedSource {
    private static final long MAX_UNCOMPRESSED_BYTES = 16L << 30;
    private static final int MAX_ENTRIES = 10_000;

    /** Lists the files of {@code archive} from {@code in}, which it closes, and verifies their checksums. */
    static List<ZipEntrySource> listEntries(Source archive, InputStream in) {
        List<ZipEntrySource> entries = new ArrayList<>();
        long remainingBytes = MAX_UNCOMPRESSED_BYTES;
        try (ZipInputStream zip = openZip(in)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                long size = IOUtils.skip(zip, remainingBytes + 1);
                remainingBytes -= size;
                if (remainingBytes < 0 || entries.size() == MAX_ENTRIES) {
                    throw new InputException(
                            archive.getLocation(),
                            "a ZIP archive may hold at most 10,000 files and 16 GB uncompressed; extract it");
                }
                if (!entry.isDirectory()) {
                    entries.add(new ZipEntrySource(archive, entry.getName(), size));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(
                    archive.getLocation(),
                    "cannot be read as a ZIP archive (" + IoErrors.describeParseFailure(e)
                            + "); extract it with another program, or copy it again",
                    e);
        }
        return entries;
    }

    /** The charset applies to names without the UTF-8 flag; this one decodes any bytes. */
    private static ZipInputStream openZip(InputStream in) {
        return new ZipInputStream(in, StandardCharsets.ISO_8859_1);
    }

    @Override
    public String getLocation() {
        return origin.getLocation() + "!/" + path;
    }

    @Override
    public String getName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Override
    public long getSize() {
        return size;
    }

    @Override
    public InputStream open() throws IOException {
        ZipInputStream zip = openZip(new BufferedInputStream(origin.open()));
        try {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().equals(path)) {
                    return zip;
                }
            }
            throw DataFormats.createChangedFileError(origin.getLocation());
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }
}
