package org.plastigrid.spark.cli;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import picocli.CommandLine.Option;

/** The {@code --conf} option of every command that opens a path; it overrides spark-submit's system properties. */
final class ConfOptions {
    private static final String HADOOP_PREFIX = "spark.hadoop.";

    @Option(
            names = "--conf",
            paramLabel = "K=V",
            description = "A Spark setting. Those under spark.hadoop. also apply to Hadoop URIs.")
    private Map<String, String> entries = new LinkedHashMap<>();

    Map<String, String> getSparkSettings() {
        Map<String, String> settings = new HashMap<>();
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith("spark.")) {
                settings.put(key, System.getProperty(key));
            }
        }
        entries.forEach((key, value) -> {
            if (!key.startsWith("spark.")) {
                throw new InputException(
                        "--conf " + key,
                        "a Spark setting starts with \"spark.\"; for one of Hadoop's, write " + HADOOP_PREFIX + key);
            }
            settings.put(key, value);
        });
        return settings;
    }

    /** A local path or a Hadoop URI. */
    StoragePath locate(String path) {
        if (path.isEmpty()) {
            throw new InputException("a path is empty; check the shell variable that should hold it");
        }
        Map<String, String> hadoopSettings = new HashMap<>();
        getSparkSettings().forEach((key, value) -> {
            if (key.startsWith(HADOOP_PREFIX)) {
                hadoopSettings.put(key.substring(HADOOP_PREFIX.length()), value);
            }
        });
        return StoragePath.of(path, hadoopSettings);
    }
}
