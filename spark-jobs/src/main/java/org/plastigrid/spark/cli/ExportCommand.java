package org.plastigrid.spark.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plastigrid.export.ModelFile;
import org.plastigrid.export.Onnx;
import org.plastigrid.export.SavedModel;
import org.plastigrid.export.cod.CodWriter;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Write a model with its preprocessing as ONNX, or as a SOM_PAK or LVQ_PAK codebook.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL", description = "A file that train wrote.")
    private String modelPath;

    @Option(names = "--onnx", paramLabel = "FILE", description = "Write ONNX, and print its inputs and outputs.")
    private @Nullable String onnxPath;

    @Option(
            names = "--cod",
            paramLabel = "FILE",
            description = "Write the codebook of a competitive, som or lvq model.")
    private @Nullable String codPath;

    @Mixin
    private ConfOptions confOptions;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (onnxPath == null && codPath == null) {
            throw new InputException("export needs an output file; add --onnx FILE, or --cod FILE for a codebook");
        }
        StoragePath source = confOptions.locate(modelPath);
        ProtectedPaths inputs = new ProtectedPaths(confOptions::locate);
        inputs.add(source, "the model file, named twice");
        OutputFiles outputs =
                new OutputFiles(confOptions, inputs, spec.commandLine().getErr());
        Optional<StoragePath> onnxFile = outputs.reserve("--onnx", onnxPath);
        Optional<StoragePath> codFile = outputs.reserve("--cod", codPath);
        SavedModel saved = ModelFile.read(source);
        Optional<Onnx> onnx = onnxFile.map(_ -> Onnx.of(saved));
        Optional<CodWriter> cod = codFile.map(_ -> new CodWriter(saved));
        outputs.add(onnxFile, out -> out.write(onnx.orElseThrow().bytes()));
        outputs.add(codFile, out -> cod.orElseThrow().write(out));
        outputs.writeAll();
        onnx.ifPresent(
                exported -> exported.signature().forEach(spec.commandLine().getOut()::println));
        cod.flatMap(CodWriter::getScalingWarning)
                .ifPresent(warning -> spec.commandLine().getErr().println("note: " + warning));
        return 0;
    }
}
