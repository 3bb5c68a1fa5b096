/**
 * Storage paths on the local disk and on Hadoop file systems, directory locks, and the Parquet reader and writer.
 * Starts no Spark context, and has no supported API.
 */
@NullMarked
package org.plastigrid.spark.io;

import org.jspecify.annotations.NullMarked;
