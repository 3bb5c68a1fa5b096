package org.plastigrid.spark.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Release;
import org.plastigrid.kernel.KernelRuntime;
import org.plastigrid.spark.job.OutOfMemoryMessage;
import org.plastigrid.spark.workflow.ShutdownHook;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point, under the launcher and under spark-submit. */
@Command(
        name = "plastigrid",
        description = "Exhaustive studies of small neural networks.",
        subcommands = {
            RunCommand.class,
            PlanCommand.class,
            InitCommand.class,
            StatusCommand.class,
            ReportCommand.class,
            TrainCommand.class,
            PredictCommand.class,
            ExportCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        usageHelpWidth = 100,
        footer = "%nExit status: 0 success, 2 invalid input, 1 any other failure.")
public final class Main {
    private static final int FAILURE = 1;
    private static final int INVALID_INPUT = 2;

    private Main() {}

    public static void main(String[] arguments) {
        // Under spark-submit the driver's JVM options may lack this flag.
        KernelRuntime.disableBoundsChecks();
        OutOfMemoryHandler.install(
                error -> printFailure(error, new PrintWriter(System.err, true, StandardCharsets.UTF_8)));
        int status = execute(
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments);
        // YARN treats any call to System.exit as a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs a command, and returns its exit status. */
    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        int status;
        try {
            status = new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler(
                            (usageError, _) -> printUsageError(usageError, arguments.length == 0, err))
                    .setExecutionExceptionHandler((failure, _, _) -> printFailure(failure, err))
                    .execute(arguments);
        } catch (Error e) {
            // Picocli's handler receives only exceptions.
            status = printFailure(e, err);
        }
        // A PrintWriter records write errors without throwing. This also flushes it.
        if (out.checkError() && status == 0) {
            err.println("plastigrid: cannot write to standard output, so the output is incomplete");
            status = FAILURE;
        }
        err.flush();
        return status;
    }

    private static int printUsageError(
            CommandLine.ParameterException usageError, boolean hasNoArguments, PrintWriter err) {
        CommandLine command = usageError.getCommandLine();
        if (hasNoArguments) {
            command.usage(err);
        } else {
            err.println(usageError.getMessage() + "; see \""
                    + command.getCommandSpec().qualifiedName() + " --help\"");
            CommandLine.UnmatchedArgumentException.printSuggestions(usageError, err);
        }
        return INVALID_INPUT;
    }

    /** Prints one message for {@code failure}, and returns the exit status. */
    static int printFailure(Throwable failure, PrintWriter err) {
        if (ShutdownHook.isShutdownInProgress()) {
            return FAILURE;
        }
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        for (Throwable cause : causes) {
            if (cause instanceof InputException) {
                err.println(cause.getMessage());
                return INVALID_INPUT;
            }
        }
        OutOfMemoryMessage.find(causes)
                .or(() -> causes.stream()
                        .filter(IOException.class::isInstance)
                        .findFirst()
                        .map(IoErrors::describe))
                .ifPresentOrElse(message -> err.println("plastigrid: " + message), () -> failure.printStackTrace(err));
        return FAILURE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"plastigrid " + Release.getVersion()};
        }
    }
}
