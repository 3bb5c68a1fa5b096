package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every Java block of the manual compiles against the shipped jar, from a package that is not ours. */
class DocumentedJavaIT {
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern CLASS_NAME = Pattern.compile("^public (?:final )?class (\\w+)");

    private static final String HEADER = """
            package example;

            import java.nio.file.*;
            import java.util.*;
            import org.plastigrid.data.*;
            import org.plastigrid.data.read.*;
            import org.plastigrid.evaluation.*;
            import org.plastigrid.export.*;
            import org.plastigrid.function.*;
            import org.plastigrid.input.*;
            import org.plastigrid.kernel.*;
            import org.plastigrid.parameter.*;
            import org.plastigrid.statistics.*;
            import org.plastigrid.study.*;
            """;

    /** Declares the variables that blocks of statements take as given. */
    private static final String STATEMENTS = """
            class Snippet {
                Experiment experiment;
                Protocol protocol;
                Configuration configuration;
                long seed;
                int fold;
                double[] scores, controlScores, pValues;

                void run() throws Exception {
            %s
                }
            }
            """;

    static List<Named<String>> findJavaBlocks() throws IOException {
        List<Named<String>> blocks = new ArrayList<>();
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(WorkspaceFixture.ROOT.resolve("docs"), "*.md")) {
            for (Path page : pages) {
                JAVA_BLOCK
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(block -> blocks.add(Named.of(page.getFileName().toString(), block.group(1))));
            }
        }
        return blocks;
    }

    @ParameterizedTest
    @MethodSource("findJavaBlocks")
    void blockCompilesAsUserCode(String block, @TempDir Path directory) throws IOException {
        var className = CLASS_NAME.matcher(block);
        Path source = className.find()
                ? Files.writeString(directory.resolve(className.group(1) + ".java"), HEADER + block)
                : Files.writeString(directory.resolve("Snippet.java"), HEADER + STATEMENTS.formatted(block));
        StringWriter diagnostics = new StringWriter();
        PrintWriter out = new PrintWriter(diagnostics);

        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(out, out, "-cp", WorkspaceFixture.JAR.toString(), "-d", directory.toString(), source.toString());

        assertThat(status).as(diagnostics.toString()).isZero();
    }
}
