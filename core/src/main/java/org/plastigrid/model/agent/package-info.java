/** A single-layer network that learns to navigate around walls by imitating an expert policy, and its grid worlds. */
@NullMarked
package org.plastigrid.model.agent;

import org.jspecify.annotations.NullMarked;
