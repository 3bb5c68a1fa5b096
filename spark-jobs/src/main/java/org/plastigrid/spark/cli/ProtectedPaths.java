package org.plastigrid.spark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.store.Manifest;
import org.plastigrid.spark.store.ResultDirectory;

/** The files and directories that a command's outputs must not overwrite: its inputs, and any stored results. */
final class ProtectedPaths {
    /** {@code path} is kept as text, since locating a URI connects to its file system. */
    private record Input(String path, String role) {}

    private final Function<String, StoragePath> locator;
    private final List<Input> inputs = new ArrayList<>();

    ProtectedPaths(Function<String, StoragePath> locator) {
        this.locator = locator;
    }

    /** {@code role} names the input in messages, as in "the model file". */
    void add(StoragePath input, String role) {
        inputs.add(new Input(input.getLocation(), role));
    }

    /** Adds a study file, and the data and test files that its {@code text} names. */
    void addStudy(String studyFile, String text) {
        inputs.add(new Input(studyFile, "the study file"));
        String directory = studyFile.substring(0, studyFile.lastIndexOf('/') + 1);
        String authority = StoragePath.isUri(studyFile) ? studyFile.replaceFirst("^([^:]+:(//[^/]*)?).*", "$1") : "";
        for (ConfigNode entry : ConfigNode.parse(text, studyFile)
                .find("data")
                .map(ConfigNode::getItems)
                .orElse(List.of())) {
            for (String key : List.of("path", "test")) {
                entry.find(key).map(ConfigNode::getText).ifPresent(path -> {
                    String prefix = StoragePath.isUri(path) ? "" : path.startsWith("/") ? authority : directory;
                    inputs.add(new Input(prefix + path, "the study's data." + key));
                });
            }
        }
    }

    /** Adds the entries of the result directory {@code root}, and the files of the study that ran there. */
    void addStoredStudy(StoragePath root, Manifest manifest) throws IOException {
        for (String name : ResultDirectory.RESERVED_NAMES) {
            add(root.resolve(name), "the result directory's " + name);
        }
        manifest.absoluteStudyFile().ifPresent(file -> addStudy(file, manifest.studyText()));
        addStudy(manifest.studyFile(), manifest.studyText());
        if (root.isLocal() && !StoragePath.isUri(manifest.studyFile())) {
            // The working directory of "run" is unknown in format version 1, and after a project is moved.
            for (StoragePath directory : listAncestors(root.toCanonical())) {
                StoragePath studyFile = directory.resolve(manifest.studyFile());
                if (studyFile.exists()) {
                    addStudy(studyFile.getLocation(), manifest.studyText());
                }
            }
        }
    }

    /** Rejects an {@code output} that is, or is inside, an input or a reserved entry of any result directory. */
    void checkOutput(String option, StoragePath output) throws IOException {
        StoragePath canonical = output.toCanonical();
        for (Input input : listInputsOnFileSystemOf(output)) {
            StoragePath protectedPath = locator.apply(input.path()).toCanonical();
            if (isWithin(canonical, protectedPath)) {
                throw new InputException(
                        option,
                        "this is " + (isSameFile(canonical, protectedPath) ? "" : "inside ") + input.role() + " ("
                                + protectedPath.getLocation() + "); name another path");
            }
        }
        for (StoragePath entry : listAncestors(canonical)) {
            Optional<StoragePath> parent = entry.findParent();
            if (ResultDirectory.RESERVED_NAMES.contains(entry.getName())
                    && parent.isPresent()
                    && ResultDirectory.isResultDirectory(parent.get())) {
                throw new InputException(
                        option, entry.getLocation() + " is part of a study's stored results; name another path");
            }
        }
    }

    /** As {@link #checkOutput}, and also rejects {@code root} if an input is among the entries that a run into {@code root} writes. */
    void checkResultDirectory(String option, StoragePath root) throws IOException {
        checkOutput(option, root);
        for (Input input : listInputsOnFileSystemOf(root)) {
            StoragePath protectedPath = locator.apply(input.path()).toCanonical();
            for (String name : ResultDirectory.RESERVED_NAMES) {
                if (isWithin(protectedPath, root.resolve(name).toCanonical())) {
                    throw new InputException(
                            option,
                            "the run writes " + name + " here, which holds " + input.role() + " ("
                                    + protectedPath.getLocation() + "); name another directory");
                }
            }
        }
    }

    private List<Input> listInputsOnFileSystemOf(StoragePath output) {
        String scheme = getScheme(output.getLocation());
        return inputs.stream()
                .filter(input -> getScheme(input.path()).equals(scheme))
                .toList();
    }

    private static String getScheme(String path) {
        return StoragePath.isUri(path) ? path.substring(0, path.indexOf(':')) : "file";
    }

    /** {@code location} itself, and then each parent up to the root. */
    private static List<StoragePath> listAncestors(StoragePath location) {
        return Stream.iterate(
                        Optional.of(location), Optional::isPresent, child -> child.flatMap(StoragePath::findParent))
                .flatMap(Optional::stream)
                .toList();
    }

    private static boolean isWithin(StoragePath location, StoragePath ancestor) throws IOException {
        if (ancestor.isLocal() && ancestor.exists() && !ancestor.isDirectory()) {
            return isSameFile(location, ancestor);
        }
        for (StoragePath candidate : listAncestors(location)) {
            if (isSameFile(candidate, ancestor)) {
                return true;
            }
        }
        return false;
    }

    /** Compares canonical paths, of which hard links, bind mounts and case-insensitive file systems give a file several. */
    static boolean isSameFile(StoragePath first, StoragePath second) throws IOException {
        if (first.isLocal() && second.isLocal() && first.exists() && second.exists()) {
            return Files.isSameFile(Path.of(first.getLocation()), Path.of(second.getLocation()));
        }
        return first.getLocation().equals(second.getLocation());
    }
}
