/**
 * Models that predict from the nearest prototype: the competitive layer, the self-organising map (SOM) and
 * learning vector quantization (LVQ).
 */
@NullMarked
package org.plastigrid.model.prototype;

import org.jspecify.annotations.NullMarked;
