/**
 * Reads and writes codebooks in the {@code .cod} format of SOM_PAK and LVQ_PAK.
 * No type here is supported API.
 */
@NullMarked
package org.plastigrid.export.cod;

import org.jspecify.annotations.NullMarked;
