/**
 * The steps of {@code run}, {@code report} and {@code train}: locking, training, analysis, replay and publication.
 * Has no supported API.
 */
@NullMarked
package org.plastigrid.spark.workflow;

import org.jspecify.annotations.NullMarked;
