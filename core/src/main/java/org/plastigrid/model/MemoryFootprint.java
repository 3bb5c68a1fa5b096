package org.plastigrid.model;

/**
 * An estimate of the heap that training needs, excluding the prepared rows.
 *
 * @param bytesPerRun the weights and optimizer state that each run retains until {@link Trainer#train} returns
 * @param workingBytes the memory that the trainer, or a predicting model, allocates once for any number of runs
 */
public record MemoryFootprint(long bytesPerRun, long workingBytes) {}
