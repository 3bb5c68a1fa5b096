/**
 * The radial basis function network: Gaussian units on the centres of a competitive layer, followed by an output
 * layer that the MLP trainer fits.
 */
@NullMarked
package org.plastigrid.model.rbf;

import org.jspecify.annotations.NullMarked;
