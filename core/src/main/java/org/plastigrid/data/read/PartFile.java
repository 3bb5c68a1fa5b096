package org.plastigrid.data.read;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/**
 * One data file of a directory as Spark, Hive and Arrow write it.
 *
 * @param partition the column values of all its rows, from the {@code key=value} directories above it
 */
public record PartFile(Source file, Map<String, String> partition) {
    static final int MAX_DEPTH = 16;

    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** In order of path, without the files whose names start with {@code _} or a dot. */
    static List<PartFile> listParts(DataFile root) throws IOException {
        List<PartFile> parts = new ArrayList<>();
        collectParts(root, root.getSource(), Map.of(), 0, parts);
        if (!parts.isEmpty()) {
            TransactionalTables.checkAncestors(
                    root.getSource(), parts.getFirst().file());
        }
        return parts;
    }

    private static void collectParts(
            DataFile root, Source source, Map<String, String> partition, int depth, List<PartFile> parts)
            throws IOException {
        if (!source.isDirectory()) {
            parts.add(new PartFile(source, partition));
            return;
        }
        if (depth > MAX_DEPTH) {
            throw new InputException(
                    source.getLocation(), "is nested more than " + MAX_DEPTH + " directories deep; flatten them");
        }
        List<Source> children = root.listChildren(source);
        TransactionalTables.checkEntries(source, children);
        for (Source child : children) {
            String[] pair = child.getName().split("=", 2);
            Map<String, String> childPartition = new LinkedHashMap<>(partition);
            if (pair.length == 2 && child.isDirectory()) {
                childPartition.put(decodeName(pair[0]), pair[1].equals(NULL_PARTITION) ? "" : decodeName(pair[1]));
            } else if (child.getName().startsWith("_") || child.getName().startsWith(".")) {
                continue;
            }
            collectParts(root, child, childPartition, depth + 1, parts);
        }
    }

    private static String decodeName(String name) {
        return URLDecoder.decode(
                name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
