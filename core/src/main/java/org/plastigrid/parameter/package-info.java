/**
 * Grid keys, each declared once; parsing, validation, ids, table columns and the reference page derive from the
 * declaration.
 * Supported API: {@link org.plastigrid.parameter.Configuration} and {@link org.plastigrid.parameter.Parameter}.
 */
@NullMarked
package org.plastigrid.parameter;

import org.jspecify.annotations.NullMarked;
