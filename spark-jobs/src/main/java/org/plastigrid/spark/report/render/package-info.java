/**
 * Formats a report as HTML, LaTeX, Markdown or terminal text, and result tables and predictions as CSV.
 * Renderers escape all text, and write only to the stream that they are given.
 */
@NullMarked
package org.plastigrid.spark.report.render;

import org.jspecify.annotations.NullMarked;
