package org.plastigrid.spark.io;

import org.apache.spark.SparkBuildInfo;

/** The version of the Spark on the class path, which also supplies the Parquet and Hadoop libraries. */
public final class SparkVersion {
    private SparkVersion() {}

    public static String getVersion() {
        return SparkBuildInfo.spark_version();
    }
}
