/**
 * Analysis of a study's stored runs: ranking, summaries, comparisons, effects, baseline and selection bias.
 * Not part of the supported API.
 */
@NullMarked
package org.plastigrid.analysis;

import org.jspecify.annotations.NullMarked;
