package org.plastigrid.spark.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.export.ModelFile;
import org.plastigrid.export.PredictionCsvWriter;
import org.plastigrid.export.SavedModel;
import org.plastigrid.export.cod.CodReader;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.spark.io.StoragePath;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "predict", description = "Print a model's prediction for each row of a data file, as CSV.")
@SuppressWarnings("NullAway.Init")
final class PredictCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that train wrote, or a .cod codebook.")
    private String modelPath;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "The rows to predict, in any format that a study reads.")
    private String dataPath;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A read option for DATA, as in a study's data section: format, delimiter, decimal, header,"
                    + " encoding, sheet, variables, transpose, missing_values or non_numeric.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Mixin
    private ConfOptions confOptions;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        ReadOptions options = parseReadOptions();
        StoragePath file = confOptions.locate(modelPath);
        SavedModel saved = CodReader.isCodebook(file) ? CodReader.read(file) : ModelFile.read(file);
        PrintWriter out = spec.commandLine().getOut();
        PredictionCsvWriter.write(saved, confOptions.locate(dataPath), options, out)
                .forEach(warning -> spec.commandLine().getErr().println("note: " + warning));
        return 0;
    }

    /** A value in brackets is a YAML list. Any other is literal text, so that a delimiter needs no YAML quoting. */
    private ReadOptions parseReadOptions() {
        Map<String, Object> values = new LinkedHashMap<>();
        overrides.forEach((key, value) ->
                values.put(key, value.startsWith("[") ? ConfigNode.parseValue(value, "--set", "data." + key) : value));
        return ReadOptions.from(ConfigNode.ofMap(values, "--set", "data").requireKeysIn(ReadOptions.KEYS));
    }
}
