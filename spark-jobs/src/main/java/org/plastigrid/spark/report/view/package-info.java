/**
 * The report's content as data: tabs, findings, tables and charts, and the number formats of their text.
 * Sections create it, and the renderers format it.
 */
@NullMarked
package org.plastigrid.spark.report.view;

import org.jspecify.annotations.NullMarked;
