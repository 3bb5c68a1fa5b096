package org.plastigrid.data.read;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/** Rejects the data files of a table whose metadata determines which files and rows are current. */
final class TransactionalTables {
    /** As in v3.metadata.json and 00003-UUID.gz.metadata.json. */
    private static final Pattern ICEBERG_METADATA =
            Pattern.compile("(v\\d+|\\d+-[\\p{XDigit}-]+)(\\.gz)?\\.metadata\\.json(\\.gz)?");

    private enum TableFormat {
        DELTA("_delta_log", "a Delta Lake table", "deleted or overwritten rows"),
        ICEBERG("metadata", "an Apache Iceberg table", "deleted or overwritten rows"),
        HUDI(".hoodie", "an Apache Hudi table", "deleted or overwritten rows"),
        STREAMING("_spark_metadata", "the output of Spark Structured Streaming", "rows of uncommitted batches");

        private final String metadataDirectory;
        private final String description;
        private final String staleRows;

        TableFormat(String metadataDirectory, String description, String staleRows) {
            this.metadataDirectory = metadataDirectory;
            this.description = description;
            this.staleRows = staleRows;
        }

        void checkMetadata(Source source, Source metadata) throws IOException {
            if (metadata.isDirectory() && (this != ICEBERG || hasIcebergMetadata(metadata))) {
                throw new InputException(
                        source.getLocation(),
                        "belongs to %s (see %s), whose data files can hold %s; read the table with Spark, write it as plain Parquet outside its directory, and name that copy"
                                .formatted(description, metadata.getLocation(), staleRows));
            }
        }
    }

    private TransactionalTables() {}

    /** Rejects a directory that is the root of such a table. */
    static void checkEntries(Source directory, List<Source> entries) throws IOException {
        for (Source entry : entries) {
            for (TableFormat format : TableFormat.values()) {
                if (entry.getName().equals(format.metadataDirectory)) {
                    format.checkMetadata(directory, entry);
                }
            }
        }
    }

    /** Rejects {@code source} if {@code dataFile}, which is the source or a file in it, is below such a root. */
    static void checkAncestors(Source source, Source dataFile) throws IOException {
        // A streaming sink never deletes or rewrites rows, so one of its files is a valid table.
        List<TableFormat> formats = source.isDirectory()
                ? List.of(TableFormat.values())
                : List.of(TableFormat.DELTA, TableFormat.ICEBERG, TableFormat.HUDI);
        for (int level = 0; level <= PartFile.MAX_DEPTH; level++) {
            String ancestor = "../".repeat(level);
            try {
                for (TableFormat format : formats) {
                    format.checkMetadata(source, dataFile.resolveSibling(ancestor + format.metadataDirectory));
                }
            } catch (IOException e) {
                // Permission to read a table does not extend to the directories above it.
                if (isAccessDenied(e)) {
                    return;
                }
                throw e;
            }
            // Hadoop's root has an empty name, and a path above it is invalid.
            if (dataFile.resolveSibling(ancestor + ".").getName().isEmpty()) {
                return;
            }
        }
    }

    /** Hadoop's AccessControlException is matched by name, since this module does not depend on Hadoop. */
    private static boolean isAccessDenied(IOException failure) {
        return failure.getClass().getName().matches(".*\\.Access(Denied|Control)Exception");
    }

    private static boolean hasIcebergMetadata(Source directory) throws IOException {
        return directory.listChildren().stream()
                .anyMatch(file -> ICEBERG_METADATA.matcher(file.getName()).matches());
    }
}
