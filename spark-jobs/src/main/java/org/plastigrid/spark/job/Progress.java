package org.plastigrid.spark.job;

/**
 * The progress of training since the command started.
 *
 * @param completedFraction of the estimated core-seconds, from 0 to 1
 */
public record Progress(long completedRunCount, long totalRunCount, double completedFraction) {}
