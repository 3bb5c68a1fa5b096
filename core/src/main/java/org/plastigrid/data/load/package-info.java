/**
 * Loads the {@code data} section of a study: assigns column roles, infers column types, excludes identifiers and target
 * leaks, and rejects ambiguous tables.
 */
@NullMarked
package org.plastigrid.data.load;

import org.jspecify.annotations.NullMarked;
