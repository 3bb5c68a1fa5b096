/**
 * The command line: one class for each command, which parses its arguments and prints its result.
 * Supported API: {@link org.plastigrid.spark.cli.Main}.
 */
@NullMarked
package org.plastigrid.spark.cli;

import org.jspecify.annotations.NullMarked;
