package org.plastigrid.data.read;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** A file or directory with its read options. Detection and reading share one stream, so a pipe can be read. */
public final class DataFile implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int PREFIX_BYTES = 512;
    private static final String GZIP_SIGNATURE = "\37\u008b";

    private final Source source;
    private final ReadOptions options;
    private final Set<String> expectedColumnNames;
    private final MemoryBudget memoryBudget;
    private final boolean directory;
    private final Map<String, List<Source>> childrenByLocation = new HashMap<>();
    private @Nullable InputStream stream;
    private @Nullable String prefix;
    private @Nullable ValidatingReader text;
    private @Nullable List<PartFile> parts;

    DataFile(Source source, ReadOptions options, Set<String> expectedColumnNames, MemoryBudget memoryBudget)
            throws IOException {
        this.source = source;
        this.options = options;
        this.expectedColumnNames = expectedColumnNames;
        this.memoryBudget = memoryBudget;
        directory = source.isDirectory();
    }

    /** Another source under the same options, such as a file in this directory. */
    public DataFile withSource(Source other) throws IOException {
        return new DataFile(other, options, expectedColumnNames, memoryBudget);
    }

    public Source getSource() {
        return source;
    }

    public String getLocation() {
        return source.getLocation();
    }

    public ReadOptions getOptions() {
        return options;
    }

    /** A row with all these names is the header, even if they are numbers. Empty if none are known. */
    public Set<String> getExpectedColumnNames() {
        return expectedColumnNames;
    }

    public MemoryBudget getMemoryBudget() {
        return memoryBudget;
    }

    public boolean isDirectory() {
        return directory;
    }

    /** Whether the options name a format, or describe delimited text. */
    public boolean hasExplicitFormat() {
        return options.format().isPresent()
                || options.delimiter().isPresent()
                || options.header().isPresent();
    }

    public boolean isTransposed() {
        return options.transpose().orElse(false);
    }

    /** The first 512 bytes, decoded as ISO-8859-1; empty for a directory. */
    public String getPrefix() throws IOException {
        if (prefix == null) {
            prefix = directory ? "" : peekPrefix(getStream());
        }
        return prefix;
    }

    /** The data files in this directory, or this file alone. Rejects the files of a transactional table. */
    public List<PartFile> getParts() throws IOException {
        if (parts == null) {
            parts = PartFile.listParts(this);
        }
        return parts;
    }

    /** The entries of this directory or one below it. The formats share each listing, which is slow on remote storage. */
    public List<Source> listChildren(Source parent) throws IOException {
        List<Source> children = childrenByLocation.get(parent.getLocation());
        if (children == null) {
            children = parent.listChildren();
            childrenByLocation.put(parent.getLocation(), children);
        }
        return children;
    }

    /** The shared stream, at the start of the file. */
    public InputStream getStream() throws IOException {
        if (stream == null) {
            stream = new BufferedInputStream(source.open(), BUFFER_BYTES);
        }
        return stream;
    }

    /** The shared stream, decompressed if it is gzipped, and decoded. */
    public ValidatingReader getText() throws IOException {
        if (text == null) {
            boolean gzipped = getPrefix().startsWith(GZIP_SIGNATURE);
            text = new ValidatingReader(
                    gzipped ? new GZIPInputStream(getStream(), BUFFER_BYTES) : getStream(),
                    getLocation(),
                    options.encoding().orElse(StandardCharsets.UTF_8));
        }
        return text;
    }

    /** The text from its start, on a new stream. */
    public ValidatingReader reopenText() throws IOException {
        DataFile copy = withSource(source);
        try {
            return copy.getText();
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    private static String peekPrefix(InputStream in) throws IOException {
        in.mark(PREFIX_BYTES);
        byte[] bytes = in.readNBytes(PREFIX_BYTES);
        in.reset();
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        if (stream != null) {
            stream.close();
        }
    }
}
