package org.plastigrid.spark.store;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.PathAccessDeniedException;
import org.apache.hadoop.fs.PathPermissionException;
import org.apache.hadoop.security.AccessControlException;
import org.plastigrid.data.Dataset;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Sha256;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.spark.io.CorruptFileException;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Study;

/**
 * A study's results, with all that is needed to reopen it. One driver at a time may train, and one may analyse, so
 * {@code report} works while a study runs.
 */
public final class ResultDirectory {
    private static final String INTERNAL_DIRECTORY = "_plastigrid";
    private static final String TRAINING = "training";
    private static final String ANALYSIS = "analysis";
    private static final Duration LOCK_POLL_INTERVAL = Duration.ofMillis(200);

    /** The entries that Plastigrid writes. Any other entry of a result directory is the user's. */
    public static final List<String> RESERVED_NAMES = List.of(
            INTERNAL_DIRECTORY,
            Manifest.FILE_NAME,
            RunFiles.DIRECTORY,
            "summary",
            "comparisons",
            "effects",
            "ranks",
            "report.html",
            "export");

    private final StoragePath root;

    private ResultDirectory(StoragePath root) {
        this.root = root;
    }

    /** Opens a directory in which {@code run} may start or resume a study. Writes nothing. */
    public static ResultDirectory openForTraining(StoragePath root) throws IOException {
        ResultDirectory directory = new ResultDirectory(root);
        directory.requireUsableForTraining();
        return directory;
    }

    /** Opens a directory that {@code run} has written to. */
    public static ResultDirectory openExisting(StoragePath root) throws IOException {
        ResultDirectory directory = new ResultDirectory(root);
        directory.readManifest();
        return directory;
    }

    /** Whether {@code run} has written to {@code directory}. */
    public static boolean isResultDirectory(StoragePath directory) throws IOException {
        return directory.resolve(INTERNAL_DIRECTORY).exists();
    }

    static StagingDirectory getTrainingStaging(StoragePath root) {
        return StagingDirectory.of(root, root.resolve(INTERNAL_DIRECTORY).resolve(TRAINING));
    }

    private Optional<StoragePath> findManifestFile() throws IOException {
        StoragePath file = getTrainingStaging(root).locate(Manifest.FILE_NAME);
        return file.exists() && !file.isDirectory() ? Optional.of(file) : Optional.empty();
    }

    /** Empty if the manifest is missing or corrupt, which {@code run} repairs. */
    private Optional<Manifest> findManifest() throws IOException {
        Optional<StoragePath> file = findManifestFile();
        try {
            return file.isPresent() ? Optional.of(Manifest.read(file.get())) : Optional.empty();
        } catch (CorruptFileException _) {
            return Optional.empty();
        }
    }

    private void requireUsableForTraining() throws IOException {
        if (root.exists() && !root.isDirectory()) {
            throw new InputException(root.getLocation(), "this is a file; give --out a new or empty directory");
        }
        Optional<Manifest> manifest = findManifest();
        List<String> names = root.exists() ? root.listNames() : List.of();
        if (manifest.isEmpty() && !names.isEmpty() && !names.contains(INTERNAL_DIRECTORY)) {
            throw new InputException(
                    root.getLocation(),
                    "this is not a result directory and is not empty: it contains \"" + names.getFirst()
                            + "\"; give --out a new or empty directory");
        }
        manifest.map(Manifest::arithmeticVersion).ifPresent(this::requireCurrentArithmetic);
    }

    private void requireCurrentArithmetic(int version) {
        if (version != RunResult.ARITHMETIC_VERSION) {
            throw new InputException(
                    root.getLocation(),
                    "runs here were trained with arithmetic version " + version + ", and this release has version "
                            + RunResult.ARITHMETIC_VERSION
                            + "; report still works, but to train, give --out a new directory");
        }
    }

    public StoragePath getRoot() {
        return root;
    }

    public Manifest readManifest() throws IOException {
        Optional<StoragePath> file = findManifestFile();
        CorruptFileException corruption = null;
        if (file.isPresent()) {
            try {
                return Manifest.read(file.get());
            } catch (CorruptFileException e) {
                corruption = e;
            }
        }
        if (!isResultDirectory(root)) {
            throw new InputException(
                    root.getLocation(),
                    "this is not a result directory (no readable " + Manifest.FILE_NAME
                            + "); name the directory that \"plastigrid run\" wrote");
        }
        String location = root.resolve(Manifest.FILE_NAME).getLocation();
        String hint = "; run the study again with --out " + root.getLocation()
                + ", which rewrites it and keeps the stored runs";
        throw corruption == null
                ? new InputException(location, "the file is missing" + hint)
                : new InputException(
                        location, "the file is corrupt (" + corruption.getMessage() + ")" + hint, corruption);
    }

    /** Whether the study that last ran here was resolved with the defaults of an earlier release. */
    public boolean hasEarlierDefaults() throws IOException {
        return findManifest()
                .filter(manifest -> manifest.defaultsVersion() != DefaultsVersion.CURRENT)
                .isPresent();
    }

    /** The study that last ran here, on the data as it was then. */
    public Plan readPlan() throws IOException {
        Manifest manifest = readManifest();
        List<Dataset> datasets = new ArrayList<>();
        for (String copyPath : manifest.dataCopyPaths()) {
            StoragePath file = getTrainingStaging(root).locate(copyPath);
            if (!isValidCopy(file, copyPath)) {
                throw new InputException(
                        file.getLocation(),
                        "the copy of the data is " + (file.exists() ? "corrupt" : "missing")
                                + "; run the study again, which restores it");
            }
            try (InputStream in = new BufferedInputStream(file.open())) {
                datasets.add(Dataset.readFrom(in));
            }
        }
        return Plan.of(Study.parse(manifest.studyText(), manifest.studyFile(), manifest.defaultsVersion()), datasets);
    }

    public RunIndex readRunIndex(Plan plan) throws IOException {
        return RunIndex.read(root, plan);
    }

    /** Throws {@link InputException} if another driver is training here. */
    public ExclusiveWriter lockForTraining() throws IOException, InterruptedException {
        return tryLock(TRAINING)
                .orElseThrow(() -> new InputException(
                        root.getLocation(),
                        "another run is using this directory; wait for it (\"plastigrid status\" shows its progress),"
                                + " or give --out another directory"));
    }

    /**
     * Waits for any other analysis, so that the one that finishes last has read the latest runs.
     *
     * @throws ReadOnlyException if the file system denies writing to this directory
     */
    public ExclusiveWriter lockForAnalysis() throws IOException, InterruptedException {
        Optional<ExclusiveWriter> writer = tryLock(ANALYSIS);
        while (writer.isEmpty()) {
            Thread.sleep(LOCK_POLL_INTERVAL);
            writer = tryLock(ANALYSIS);
        }
        return writer.get();
    }

    private Optional<ExclusiveWriter> tryLock(String lockName) throws IOException, InterruptedException {
        StoragePath lockDirectory = root.resolve(INTERNAL_DIRECTORY).resolve(lockName);
        if (!root.isWritable() || !lockDirectory.isWritable()) {
            throw new ReadOnlyException(root, "not a writable directory");
        }
        try {
            return ExclusiveWriter.tryAcquire(root, lockDirectory);
        } catch (AccessDeniedException
                | AccessControlException
                | PathAccessDeniedException
                | PathPermissionException _) {
            throw new ReadOnlyException(root, "permission denied");
        }
    }

    /** Copies a corrupt manifest, which {@link #registerPlan} would overwrite, and returns the copy. */
    public Optional<StoragePath> backUpCorruptManifest(ExclusiveWriter writer) throws IOException {
        Optional<StoragePath> file = findManifestFile();
        if (file.isEmpty() || findManifest().isPresent()) {
            return Optional.empty();
        }
        String path = allocateQuarantinePath(Manifest.FILE_NAME);
        writer.publish(path, getContent(file.get()));
        return Optional.of(root.resolve(path));
    }

    /** Records {@code plan} and its data in this directory, and returns the index of its stored runs. */
    public RunIndex registerPlan(ExclusiveWriter writer, Plan plan) throws IOException {
        requireUsableForTraining();
        RunIndex runIndex = readRunIndex(plan);
        runIndex.getArithmeticVersions().forEach(this::requireCurrentArithmetic);
        List<String> copyPaths = new ArrayList<>();
        for (Experiment experiment : plan.experiments()) {
            String copyPath = computeCopyPath(experiment.getDataset()::writeTo);
            if (!isValidCopy(root.resolve(copyPath), copyPath)) {
                writer.publish(copyPath, experiment.getDataset()::writeTo);
            }
            copyPaths.add(copyPath);
        }
        byte[] manifest = Manifest.serialize(plan, copyPaths);
        writer.publish(Manifest.FILE_NAME, out -> out.write(manifest));
        return runIndex;
    }

    /** Whether {@code file} has the digest that {@code path} names, in either of two reads. */
    private static boolean isValidCopy(StoragePath file, String path) throws IOException {
        for (int attempt = 0; attempt < 2 && file.exists(); attempt++) {
            if (computeCopyPath(getContent(file)).equals(path)) {
                return true;
            }
        }
        return false;
    }

    private static StoragePath.ContentWriter getContent(StoragePath file) {
        return out -> {
            try (InputStream in = file.open()) {
                in.transferTo(out);
            }
        };
    }

    /** A copy is named by the digest of its bytes, which covers the names and notes too, unlike the fingerprint. */
    private static String computeCopyPath(StoragePath.ContentWriter content) throws IOException {
        MessageDigest digest = Sha256.createDigest();
        content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return INTERNAL_DIRECTORY + "/data/" + HexFormat.of().formatHex(digest.digest(), 0, 10) + ".bin";
    }

    /** Moves an unreadable entry out of {@code runs/}, where it makes other readers fail. Returns its new path. */
    public StoragePath quarantineRunFile(String name) throws IOException {
        StoragePath target = root.resolve(allocateQuarantinePath(name));
        root.resolve(RunFiles.DIRECTORY).resolve(name).moveTo(target);
        return target;
    }

    private static String allocateQuarantinePath(String name) {
        return INTERNAL_DIRECTORY + "/set-aside/" + UUID.randomUUID().toString().substring(0, 8) + "-" + name;
    }

    /** {@code runIndex} must have been read while {@code writer} held the lock. */
    public RunWriter createRunWriter(ExclusiveWriter writer, Plan plan, RunIndex runIndex) throws IOException {
        return new RunWriter(writer, plan, runIndex);
    }
}
