/**
 * Gabor, spectrum and pixel features of images and signals.
 * A row's features depend on no other row, so they are extracted once, before any split.
 */
@NullMarked
package org.plastigrid.preprocess.features;

import org.jspecify.annotations.NullMarked;
