/**
 * User input: file sources, YAML nodes with their locations, value types, and the exception that reports invalid input.
 * Supported API: {@link org.plastigrid.input.Source}.
 */
@NullMarked
package org.plastigrid.input;

import org.jspecify.annotations.NullMarked;
