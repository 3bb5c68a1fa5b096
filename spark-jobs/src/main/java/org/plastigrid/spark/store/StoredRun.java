package org.plastigrid.spark.store;

import org.plastigrid.study.RunResult;

/**
 * A row of {@code runs/} that is part of the current study.
 *
 * @param experimentIndex the index of its experiment in the plan
 * @param runIndex its index within that experiment
 */
public record StoredRun(int experimentIndex, long runIndex, String configId, RunResult result) {}
