package org.plastigrid.data.read;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** Opens a data file with the {@link DataFormat} that {@code data.format} names, or else the first that matches. */
public final class DataFormats {
    /** Sorted, so that the order of the class path and of merged service files has no effect. */
    private static final List<DataFormat> FORMATS =
            ServiceLoader.load(DataFormat.class, DataFormats.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(DataFormat::getPrecedence)
                            .thenComparing(format -> format.getClass().getName()))
                    .toList();

    static final List<String> FORMAT_NAMES = listNames(_ -> true);

    private DataFormats() {}

    /** Opens a file with no expected column names, within this JVM's heap. */
    public static RowCursor open(Source file, ReadOptions options) throws IOException {
        return open(file, options, Set.of(), MemoryBudget.ofCurrentJvm());
    }

    /** Opens a file. For {@code expectedColumnNames}, see {@link DataFile#getExpectedColumnNames}. */
    public static RowCursor open(
            Source file, ReadOptions options, Set<String> expectedColumnNames, MemoryBudget memoryBudget)
            throws IOException {
        return open(new DataFile(file, options, expectedColumnNames, memoryBudget));
    }

    /** For a format that contains another. Closes {@code file} on failure. */
    public static RowCursor open(DataFile file) throws IOException {
        try {
            DataFormat format = selectFormat(file);
            RowCursor cursor = format.open(file);
            if (file.isTransposed() && !format.supportsTranspose()) {
                cursor.close();
                throw new InputException(
                        file.getLocation(),
                        "data.transpose applies to a single file in one of the formats %s, but this is read as %s; remove transpose"
                                .formatted(
                                        String.join(", ", listNames(DataFormat::supportsTranspose)),
                                        cursor.getSchema().description()));
            }
            return cursor;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** The format that {@link #open} would use. */
    public static DataFormat selectFormat(DataFile file) throws IOException {
        // For a directory, data.format applies to the files in it.
        Optional<String> name =
                file.isDirectory() ? Optional.empty() : file.getOptions().format();
        for (DataFormat format : FORMATS) {
            List<String> names = format.getNames();
            if ((name.isPresent() && !names.isEmpty()) ? names.contains(name.get()) : format.matches(file)) {
                return format;
            }
        }
        throw new IllegalStateException("no DataFormat service matches " + file.getLocation()
                + "; a jar that bundles Plastigrid must merge the files of META-INF/services");
    }

    /** The error for a format that reads its file twice, and gets different content. */
    public static InputException createChangedFileError(String location) {
        return new InputException(
                location,
                "this format is read in two passes, and the content changed between them; use a regular file that is not being written, not a pipe");
    }

    private static List<String> listNames(Predicate<DataFormat> filter) {
        return FORMATS.stream()
                .filter(filter)
                .flatMap(format -> format.getNames().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
