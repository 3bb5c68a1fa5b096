/**
 * The built-in data file formats. No other package imports them: they are loaded as {@link
 * org.plastigrid.data.read.DataFormat} services.
 */
@NullMarked
package org.plastigrid.data.read.format;

import org.jspecify.annotations.NullMarked;
