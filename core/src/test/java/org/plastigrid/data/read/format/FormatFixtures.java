package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.InputException;

/** The files of the format tests. The binary ones are written by make_fixtures.py. */
final class FormatFixtures {
    /** INPUTS and CLASSES of make_fixtures.py. */
    static final String TABLE = "a,b,c\n0.5,7,1\n-1.25,0,2\n3,,3\n0,2.5,1\n8,-4,3\n1.5,6,2\n";

    private FormatFixtures() {}

    static Path getPath(String name) {
        return SampleData.ROOT
                .resolve("core/src/test/resources/org/plastigrid/data/formats")
                .resolve(name);
    }

    static Path writeFile(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** In {@code lines}, a slash is a line break and a tilde is a tab. */
    static Path writeLines(Path file, String lines) throws IOException {
        return writeFile(file, lines.replace('/', '\n').replace('~', '\t'));
    }

    static double[] getInput(Dataset dataset, int index) {
        return dataset.getInputs().columns().get(index).asNumbers();
    }

    static void assertRejected(Path file, String keys, String... fragments) {
        assertThatThrownBy(() -> SampleData.loadDataset(file, Objects.requireNonNullElse(keys, "")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(fragments)
                .hasMessageNotContainingAny("Exception", "java.");
    }
}
