/** Timings. {@code benchmarks/compare} runs them beside the peers. */
@NullMarked
package org.plastigrid.benchmarks;

import org.jspecify.annotations.NullMarked;
