/**
 * Prepares a split's rows for training: features, encoding, PCA and forward selection, with their caches.
 * Supported API: {@link org.plastigrid.training.PreprocessingCache}, to share preprocessing among runners and replays.
 */
@NullMarked
package org.plastigrid.training;

import org.jspecify.annotations.NullMarked;
