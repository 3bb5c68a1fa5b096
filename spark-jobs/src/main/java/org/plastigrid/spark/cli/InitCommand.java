package org.plastigrid.spark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Print a commented study template for a data file.")
@SuppressWarnings("NullAway.Init")
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DATA", description = "The data file.")
    private String dataPath;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A key of the study's data section, such as target=1 or header=false.")
    private Map<String, String> keys = new LinkedHashMap<>();

    @Mixin
    private ConfOptions settings;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        StoragePath file = settings.locate(dataPath);
        if (!file.exists()) {
            throw new InputException(dataPath, "no such data file; check the path");
        }
        // The study may be saved anywhere, and its paths are relative to it.
        StoragePath absolute = file.isLocal()
                ? settings.locate(Path.of(file.getLocation()).toRealPath().toString())
                : file;
        spec.commandLine().getOut().print(StudyTemplate.render(absolute, keys));
        return 0;
    }
}
