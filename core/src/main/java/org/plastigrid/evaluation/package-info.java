/**
 * How a run is split and scored. Supported API: {@link Protocol#metric}, {@link Metric} and {@link Predictions}.
 */
@NullMarked
package org.plastigrid.evaluation;

import org.jspecify.annotations.NullMarked;
