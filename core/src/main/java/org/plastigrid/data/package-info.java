/**
 * A data set in memory: typed columns, its schema and binary format, seeded random streams and splits.
 * Supported API: {@link org.plastigrid.data.Matrix}, {@link org.plastigrid.data.Table} and
 * {@link org.plastigrid.data.TableReader}.
 */
@NullMarked
package org.plastigrid.data;

import org.jspecify.annotations.NullMarked;
