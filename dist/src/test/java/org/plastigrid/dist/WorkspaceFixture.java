package org.plastigrid.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A working directory outside the checkout, with copies of the sample tables. */
record WorkspaceFixture(Path directory) {
    static final Path ROOT = Path.of(System.getProperty("plastigrid.root"));
    static final Path LAUNCHER = ROOT.resolve("submit-scripts/plastigrid");
    static final Path JAR = ROOT.resolve("spark-jobs/target/plastigrid.jar");
    static final String STRICT_KRYO = "spark.kryo.registrationRequired=true";

    /** Two tasks, several shapes, folds and runs that diverge, in a second or two. */
    static final String VARIED_STUDY = """
            data: [{path: iris.csv}, {path: diabetes.csv}]
            evaluation: {folds: 3}
            seeds: 7
            grid:
              - {hidden: [3, 3-3], metaplasticity: [none, gaussian], epochs: 20}
              - {hidden: 3, activation: purelin, output: purelin, learning_rate: [0.001, 1e9], epochs: 20}
            """;

    static WorkspaceFixture create(Path directory) throws IOException {
        for (String table : List.of("iris.csv", "diabetes.csv", "wbcd.csv")) {
            Files.copy(ROOT.resolve("data-samples").resolve(table), directory.resolve(table));
        }
        return new WorkspaceFixture(directory);
    }

    /** Long enough to be interrupted: a core trains 2,000 of its runs in some seconds. */
    static String createLongStudy(int runCount) {
        return "data: {path: wbcd.csv, ignore: [id]}\nseeds: " + runCount / 4
                + "\ngrid: {hidden: 8, epochs: 800, learning_rate: [0.01, 0.02, 0.03, 0.04]}\n";
    }

    Path writeStudy(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    ChildProcess start(Object... arguments) throws IOException {
        return new ChildProcess(directory, Map.of(), LAUNCHER, List.of(arguments));
    }

    /** Runs a study to completion through the launcher. */
    ResultTables run(Path study, String outputDirectory, Object... options) throws IOException, InterruptedException {
        start("run", study, "--out", outputDirectory, List.of(options)).assertSuccess();
        return openTables(outputDirectory);
    }

    ResultTables openTables(String outputDirectory) {
        return new ResultTables(directory.resolve(outputDirectory));
    }

    /** The files of {@code runs/} so far. */
    List<Path> listRunFiles(String outputDirectory) throws IOException {
        Path runsDirectory = directory.resolve(outputDirectory).resolve("runs");
        if (!Files.isDirectory(runsDirectory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(runsDirectory)) {
            return files.sorted().toList();
        }
    }
}
