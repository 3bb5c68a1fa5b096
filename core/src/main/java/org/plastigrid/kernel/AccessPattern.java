package org.plastigrid.kernel;

/** How a {@link Formula} reads and writes the rows of an operand. */
public enum AccessPattern {
    /** Consecutive vectors, one for each step. */
    VECTOR_PER_STEP,
    /** Consecutive floats, one for each step, which is broadcast to all lanes. Read-only. */
    SCALAR_PER_STEP,
    /** One vector for all steps of a row. Assigning to it accumulates along the row. */
    VECTOR_PER_ROW
}
