/**
 * The result directory: its manifest, its locks, the index of stored runs, and the schemas of all tables.
 * The files are a supported format; the classes are not a supported API.
 */
@NullMarked
package org.plastigrid.spark.store;

import org.jspecify.annotations.NullMarked;
