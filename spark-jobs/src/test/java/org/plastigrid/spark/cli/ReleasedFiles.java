package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.cli.CommandsTest.CommandResult;

/** The fixtures that src/test/resources/released/README.md describes. */
final class ReleasedFiles {
    private static final Path DIRECTORY = StoreFixtures.ROOT.resolve("spark-jobs/src/test/resources/released");

    private ReleasedFiles() {}

    /** The paths that match {@code glob} within any release. */
    static Stream<Named<Path>> findPaths(String glob) throws IOException {
        PathMatcher matcher = DIRECTORY.getFileSystem().getPathMatcher("glob:*/" + glob);
        try (Stream<Path> paths = Files.walk(DIRECTORY)) {
            return paths
                    .map(DIRECTORY::relativize)
                    .filter(matcher::matches)
                    .sorted()
                    .map(path -> Named.of(path.toString(), DIRECTORY.resolve(path)))
                    .toList()
                    .stream();
        }
    }

    static CommandResult executeSuccessfully(Object... arguments) {
        CommandResult result = CommandsTest.execute(arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    static List<Map<String, String>> parseCsv(String csv) {
        return CsvReader.builder().ofNamedCsvRecord(csv).stream()
                .map(NamedCsvRecord::getFieldsAsMap)
                .toList();
    }

    /** Compares cells as text, and so numbers bit for bit. A later release may add columns. */
    static void assertHasStoredCells(String actualCsv, Path expectedFile) throws IOException {
        List<Map<String, String>> expected = parseCsv(Files.readString(expectedFile));
        assertThat(parseCsv(actualCsv))
                .as(DIRECTORY.relativize(expectedFile).toString())
                .zipSatisfy(expected, (row, expectedRow) -> assertThat(row).containsAllEntriesOf(expectedRow));
    }
}
