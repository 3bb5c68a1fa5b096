package org.plastigrid.data.read.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;

/**
 * A workbook and its selected sheet. The archive is within the size limits, and the parts in use have valid checksums.
 *
 * @param lacksSharedStrings whether the shared strings are declared but absent, so that the library reads them as null
 */
record XlsxArchive(ReadableWorkbook workbook, Sheet sheet, boolean lacksSharedStrings) {
    private static final int MAX_FILE_BYTES = 500 << 20;
    private static final long MAX_UNCOMPRESSED_BYTES = 4L << 30;
    private static final int MAX_PART_BYTES = 16 << 20;
    private static final long MAX_DEFLATE_RATIO = 1032;
    private static final int BUFFER_BYTES = 1 << 17;
    private static final Pattern SHEET_PART = Pattern.compile("xl/worksheets/[^/]+\\.xml");
    private static final Pattern RELATIONSHIP =
            Pattern.compile("<(?=[^<>]*\\sId=\"([^\"]+)\")[^<>]*\\sTarget=\"(?:/xl/)?([^\"]+)\"");
    private static final Pattern IN_MEMORY_PART = Pattern.compile("(?i).*(sharedStrings|styles|workbook)[^/]*");

    /** Selects the sheet to read. */
    interface SheetSelector {
        Sheet selectSheet(ReadableWorkbook workbook) throws IOException;
    }

    /** The library keeps the compressed file and its shared strings in memory, and streams the sheets. */
    static XlsxArchive open(DataFile file, SheetSelector selector) throws IOException {
        int maxBytes = (int) Math.min(MAX_FILE_BYTES, SizeLimits.getMaxTableBytes(file.getMemoryBudget()) / 4);
        byte[] bytes;
        try (InputStream in = file.getStream()) {
            bytes = in.readNBytes(maxBytes + 1);
        }
        if (bytes.length > maxBytes) {
            throw createTooLargeError(file);
        }
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            long uncompressedBytes = 0;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                entries.put(entry.getName(), entry);
                uncompressedBytes += Math.min(entry.getSize(), MAX_DEFLATE_RATIO * bytes.length);
            }
            if (uncompressedBytes > MAX_UNCOMPRESSED_BYTES || verifySharedParts(zip) > maxBytes) {
                throw createTooLargeError(file);
            }
            String contentTypes = readPart(zip, entries.get("[Content_Types].xml"));
            // The styles are optional, but the library fails if it is asked for cell formats without them.
            boolean hasStyles = findDeclaredPart(contentTypes, "styles")
                    .filter(entries::containsKey)
                    .isPresent();
            ReadableWorkbook workbook =
                    new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(hasStyles, true));
            Sheet sheet = selector.selectSheet(workbook);
            // The default sheet also depends on the content of the sheets before it.
            boolean isNamed = file.getOptions().sheet().isPresent();
            verifySheets(
                    zip,
                    workbook.getSheets()
                            .filter(other -> isNamed
                                    ? other.getIndex() != sheet.getIndex()
                                    : other.getIndex() > sheet.getIndex())
                            .toList());
            return new XlsxArchive(
                    workbook,
                    sheet,
                    findDeclaredPart(contentTypes, "sharedStrings")
                            .filter(name -> !entries.containsKey(name))
                            .isPresent());
        }
    }

    /** Returns the size of the parts that the library keeps in memory. It is counted, since a declared size may be corrupt. */
    private static long verifySharedParts(ZipFile zip) throws IOException {
        long inMemoryBytes = 0;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            String name = entry.getName();
            if (IN_MEMORY_PART.matcher(name).matches()) {
                inMemoryBytes += verifyChecksum(zip, entry);
            } else if (name.endsWith(".rels")
                    || (name.endsWith(".xml") && !SHEET_PART.matcher(name).matches())) {
                verifyChecksum(zip, entry);
            }
        }
        return inMemoryBytes;
    }

    private static void verifySheets(ZipFile zip, List<Sheet> unusedSheets) throws IOException {
        String relationships = readPart(zip, zip.getEntry("xl/_rels/workbook.xml.rels"));
        Set<String> unusedIds = unusedSheets.stream().map(Sheet::getId).collect(Collectors.toSet());
        Set<String> unusedParts = RELATIONSHIP
                .matcher(relationships)
                .results()
                .filter(match -> unusedIds.contains(match.group(1)))
                .map(match -> "xl/" + match.group(2))
                .collect(Collectors.toSet());
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            if (SHEET_PART.matcher(entry.getName()).matches() && !unusedParts.contains(entry.getName())) {
                verifyChecksum(zip, entry);
            }
        }
    }

    /**
     * Returns the uncompressed size. The library ignores checksums, and corrupt compressed data can inflate to valid XML
     * with other values. It does not expose its streams, so this is a separate pass.
     */
    private static long verifyChecksum(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        // ZipFile's own stream inflates 512 bytes at a time, which takes half as long again.
        try (Inflater inflater = new Inflater(true);
                CheckedInputStream in = new CheckedInputStream(
                        entry.getMethod() == ZipEntry.DEFLATED
                                ? new InflaterInputStream(zip.getRawInputStream(entry), inflater, BUFFER_BYTES)
                                : zip.getInputStream(entry),
                        new CRC32())) {
            long size = IOUtils.copyLarge(
                    in, OutputStream.nullOutputStream(), 0, entry.getSize() + 1, new byte[BUFFER_BYTES]);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("the checksum of " + entry.getName() + " does not match");
            }
            return size;
        }
    }

    private static String readPart(ZipFile zip, @Nullable ZipArchiveEntry entry) throws IOException {
        if (entry == null) {
            return "";
        }
        try (InputStream in = zip.getInputStream(entry)) {
            return new String(in.readNBytes(MAX_PART_BYTES), StandardCharsets.UTF_8);
        }
    }

    /** The entry name that {@code contentTypes} declares for a SpreadsheetML content type. */
    private static Optional<String> findDeclaredPart(String contentTypes, String type) {
        Matcher part = Pattern.compile(
                        "<(?=[^<>]*spreadsheetml\\." + type + "\\+xml)[^<>]*PartName\\s*=\\s*[\"']/?([^\"']+)")
                .matcher(contentTypes);
        return part.find() ? Optional.of(part.group(1)) : Optional.empty();
    }

    private static InputException createTooLargeError(DataFile file) {
        return new InputException(
                file.getLocation(),
                "the workbook is too large for the Java heap of %s MB, or exceeds 500 MB (4 GB uncompressed); save the sheet as CSV"
                        .formatted(SizeLimits.formatCount(file.getMemoryBudget().heapBytes() >> 20)));
    }
}
