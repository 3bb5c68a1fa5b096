/**
 * Retrains stored runs on the driver, within one budget, for the data that the result tables do not hold: learning
 * curves, predictions, models and fitted preprocessing. Nothing else trains on behalf of the report.
 */
@NullMarked
package org.plastigrid.spark.replay;

import org.jspecify.annotations.NullMarked;
