package org.plastigrid.data;

/** The row indexes on the two sides of a split. */
public record Split(int[] training, int[] test) {}
