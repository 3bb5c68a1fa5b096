/** The Spark jobs: preprocessing, training a study in chunks, and analysing the stored runs. */
@NullMarked
package org.plastigrid.spark.job;

import org.jspecify.annotations.NullMarked;
