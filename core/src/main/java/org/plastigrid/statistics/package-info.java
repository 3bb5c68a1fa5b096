/**
 * Statistical tests and summaries on plain arrays. Supported API: {@link Spread}, {@link PairedTest},
 * {@link Difference} and {@link Multiplicity#holm}.
 */
@NullMarked
package org.plastigrid.statistics;

import org.jspecify.annotations.NullMarked;
