package org.plastigrid.spark.store;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plastigrid.spark.io.StoragePath;

/**
 * Files that are not yet at their path in a result directory.
 *
 * <p>An object store renames in three steps: it deletes the target, copies, and deletes the source. So a complete
 * staged file is first committed by an empty marker, whose name holds the target's path. Until the move is done,
 * readers use the committed file in place of a missing target, and the next lock holder repeats the move.
 */
record StagingDirectory(StoragePath root, StoragePath directory) {
    private static final Pattern MARKER_NAME = Pattern.compile("([0-9a-f-]+\\.staged)\\.(.+)\\.commit");

    /** {@code lockDirectory} is the directory of one lock. */
    static StagingDirectory of(StoragePath root, StoragePath lockDirectory) {
        return new StagingDirectory(root, lockDirectory.resolve("staging"));
    }

    StoragePath allocateFile() {
        return directory.resolve(UUID.randomUUID() + ".staged");
    }

    /** Commits a complete {@code staged} file to {@code path} within the result directory, and returns the marker. */
    StoragePath commit(StoragePath staged, String path) throws IOException {
        StoragePath marker =
                directory.resolve(staged.getName() + "." + URLEncoder.encode(path, StandardCharsets.UTF_8) + ".commit");
        marker.write(_ -> {});
        return marker;
    }

    /** The committed files that have not been moved, by their target's path within the result directory. */
    Map<String, StoragePath> listCommittedFiles() throws IOException {
        List<String> names = directory.exists() ? directory.listNames() : List.of();
        Map<String, StoragePath> files = new HashMap<>();
        for (String name : names) {
            Matcher marker = MARKER_NAME.matcher(name);
            if (marker.matches() && names.contains(marker.group(1))) {
                String path = URLDecoder.decode(marker.group(2), StandardCharsets.UTF_8);
                // Result directories are shared, and a marker must not name a target outside of one.
                if (!path.startsWith("/") && !List.of(path.split("/")).contains("..")) {
                    files.put(path, directory.resolve(marker.group(1)));
                }
            }
        }
        return files;
    }

    /** The file that holds the content of {@code path}: the target itself, unless its move is incomplete. */
    StoragePath locate(String path) throws IOException {
        StoragePath target = root.resolve(path);
        return target.exists() ? target : listCommittedFiles().getOrDefault(path, target);
    }

    /** Moves the committed files to their targets, and deletes all others. The caller holds the lock. */
    void recover() throws IOException {
        for (Map.Entry<String, StoragePath> file : listCommittedFiles().entrySet()) {
            file.getValue().moveTo(root.resolve(file.getKey()));
        }
        directory.delete();
    }
}
