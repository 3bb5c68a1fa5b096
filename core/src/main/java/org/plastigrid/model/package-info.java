/**
 * The interfaces that every model family implements, their optional capabilities, and metaplasticity. Supported API:
 * {@code ModelFamily} and {@code Trainer}.
 */
@NullMarked
package org.plastigrid.model;

import org.jspecify.annotations.NullMarked;
