package org.plastigrid.spark.store;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.study.Plan;

/**
 * The valid files of {@code runs/} at one moment.
 *
 * @param root the result directory
 * @param columns the union of the files' columns
 * @param rowCount in all the files, whether or not they are part of the current study
 */
public record RunFiles(StoragePath root, List<String> names, Set<String> columns, long rowCount) {
    static final String DIRECTORY = "runs";

    /** The sorted names of all entries of {@code runs/}, with those whose move into it is incomplete. */
    static SortedSet<String> listNames(StoragePath root) throws IOException {
        SortedSet<String> names = new TreeSet<>(root.resolve(DIRECTORY).listNames());
        for (String path :
                ResultDirectory.getTrainingStaging(root).listCommittedFiles().keySet()) {
            if (path.startsWith(DIRECTORY + "/")) {
                names.add(path.substring(DIRECTORY.length() + 1));
            }
        }
        // A concurrent move may have completed between the two listings.
        names.addAll(root.resolve(DIRECTORY).listNames());
        return names;
    }

    /** The file that holds the content of {@code runs/name}. */
    public static StoragePath locate(StoragePath root, String name) throws IOException {
        return ResultDirectory.getTrainingStaging(root).locate(DIRECTORY + "/" + name);
    }

    /** Reads every run of {@code plan}, in unspecified order and without Spark. */
    public void forEachRun(Plan plan, Consumer<StoredRun> action) throws IOException {
        for (String name : names) {
            try (ParquetTableReader file = new ParquetTableReader(locate(root, name))) {
                RunReader.readRuns(file, plan).forEachRemaining(action);
            }
        }
    }
}
