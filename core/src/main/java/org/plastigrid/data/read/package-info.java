/**
 * The {@link org.plastigrid.data.read.DataFormat} service, its row cursor, and the parsing and limits that all formats
 * share. Supported API: {@link org.plastigrid.data.read.ReadOptions#NONE}.
 */
@NullMarked
package org.plastigrid.data.read;

import org.jspecify.annotations.NullMarked;
