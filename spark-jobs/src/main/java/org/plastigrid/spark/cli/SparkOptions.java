package org.plastigrid.spark.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.job.SparkContextProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that start Spark. */
final class SparkOptions {
    private static final String SHARED_DISK = "spark.plastigrid.sharedDisk";
    private static final String LOCAL_MASTER =
            "local(\\[([1-9]\\d*|\\*)(\\s*,\\s*\\d+)?])?|local-cluster\\[\\s*\\d+\\s*,\\s*\\d+\\s*,\\s*\\d+\\s*]";

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "The Spark master, such as local[4] or spark://host:7077. Default: local[*], all cores.")
    private @Nullable String master;

    @Mixin
    private ConfOptions settings = new ConfOptions();

    StoragePath locate(String path) {
        return settings.locate(path);
    }

    /** Returns Spark's settings, after checking the master and that {@code directory} outlives the driver. */
    Map<String, String> getValidatedSettings(StoragePath directory) {
        Map<String, String> sparkSettings = settings.getSparkSettings();
        if (master != null) {
            sparkSettings.put(SparkContextProvider.MASTER_KEY, master);
        }
        String url = sparkSettings.getOrDefault(SparkContextProvider.MASTER_KEY, "local");
        if (!url.matches(LOCAL_MASTER + "|yarn|[a-z0-9]+://.+")) {
            throw new InputException(
                    "--master", "\"" + url + "\" is not a Spark master; use local[*], local[N] or spark://HOST:PORT");
        }
        if (directory.isLocal()
                && isDriverOnCluster(sparkSettings)
                && !Boolean.parseBoolean(sparkSettings.get(SHARED_DISK))) {
            throw new InputException(
                    directory.getLocation(),
                    "in cluster deploy mode this is on the disk of whichever node runs the driver, and the results"
                            + " would be lost; use a URI such as hdfs:///results, or set " + SHARED_DISK
                            + "=true if the path is on a shared or persistent volume");
        }
        return sparkSettings;
    }

    /** Kubernetes starts its driver pod in client mode, and sets {@code submitInDriver}. */
    private static boolean isDriverOnCluster(Map<String, String> settings) {
        return "cluster".equals(settings.get("spark.submit.deployMode"))
                || Boolean.parseBoolean(settings.get("spark.kubernetes.submitInDriver"));
    }
}
