/**
 * Generates, compiles and binds lane-wise Vector API loops, whose results do not depend on the vector width.
 * Supported API: {@code Expr}, and the names {@code Formula}, {@code Product}, {@code LearningProduct} and {@code Triangle}.
 */
@NullMarked
package org.plastigrid.kernel;

import org.jspecify.annotations.NullMarked;
