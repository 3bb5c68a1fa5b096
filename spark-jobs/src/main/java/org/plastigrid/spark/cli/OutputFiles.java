package org.plastigrid.spark.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.spark.io.StoragePath;

/** The output files of a command, validated before it starts. */
final class OutputFiles {
    private record PendingFile(StoragePath location, ByteArrayOutputStream content) {}

    private final ConfOptions settings;
    private final ProtectedPaths protectedPaths;
    private final PrintWriter err;
    private final List<StoragePath> reservedFiles = new ArrayList<>();
    private final List<PendingFile> pendingFiles = new ArrayList<>();

    OutputFiles(ConfOptions settings, ProtectedPaths protectedPaths, PrintWriter err) {
        this.settings = settings;
        this.protectedPaths = protectedPaths;
        this.err = err;
    }

    /** Empty if the option was not given. Rejects a directory, a protected path, and a file that an earlier call named. */
    Optional<StoragePath> reserve(String option, @Nullable String path) throws IOException {
        if (path == null) {
            return Optional.empty();
        }
        String argument = option + " " + path;
        StoragePath file = settings.locate(path);
        if (file.exists() && file.isDirectory()) {
            throw new InputException(argument, "this is a directory; name a file");
        }
        if (!file.isWritable()) {
            throw new InputException(argument, "this path is not writable; name another");
        }
        protectedPaths.checkOutput(argument, file);
        StoragePath canonical = file.toCanonical();
        for (StoragePath reserved : reservedFiles) {
            if (ProtectedPaths.isSameFile(canonical, reserved)) {
                throw new InputException(argument, "this file is named twice; give each its own name");
            }
        }
        reservedFiles.add(canonical);
        return Optional.of(file);
    }

    /** Renders {@code content} in memory, so that no file is written if a later one is rejected. */
    void add(Optional<StoragePath> file, StoragePath.ContentWriter content) throws IOException {
        if (file.isPresent()) {
            ByteArrayOutputStream buffer = new ByteArrayOutputStream();
            content.writeTo(buffer);
            pendingFiles.add(new PendingFile(file.get(), buffer));
        }
    }

    void writeAll() throws IOException {
        for (PendingFile file : pendingFiles) {
            try {
                file.location().replace(file.content()::writeTo);
            } catch (IOException e) {
                throw new IOException("cannot write " + file.location().getLocation() + ": " + IoErrors.describe(e), e);
            }
            err.println("Wrote " + file.location().getLocation());
        }
    }
}
