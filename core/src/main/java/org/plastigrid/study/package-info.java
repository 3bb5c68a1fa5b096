/**
 * Resolves a study file to indexed runs, and trains and scores them. Supported API: {@code Plan}, {@code Experiment},
 * {@code Grid}, {@code Block}, {@code Run}, {@code Runner}, {@code RunResult}, {@code Replay}, {@code ModelFamilies}.
 */
@NullMarked
package org.plastigrid.study;

import org.jspecify.annotations.NullMarked;
