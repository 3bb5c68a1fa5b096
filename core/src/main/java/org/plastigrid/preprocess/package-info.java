/**
 * Fits imputation, scaling, encodings and dimension reductions on the training rows of a run, and applies them to any
 * table. Declares their grid keys.
 */
@NullMarked
package org.plastigrid.preprocess;

import org.jspecify.annotations.NullMarked;
