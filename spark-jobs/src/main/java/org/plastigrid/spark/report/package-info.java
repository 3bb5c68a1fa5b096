/**
 * Turns analysis results and replay data into findings, tables and charts; it neither trains nor writes files.
 * Supported API: {@code Report}, which lists the implementations of {@code Section}.
 */
@NullMarked
package org.plastigrid.spark.report;

import org.jspecify.annotations.NullMarked;
