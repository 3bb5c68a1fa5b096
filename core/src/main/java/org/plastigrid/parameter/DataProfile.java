package org.plastigrid.parameter;

import java.util.List;

/**
 * The properties of a table's values that select a default. No fitted value derives from them.
 *
 * @param extremeColumns the names of the inputs that have an extreme cell
 * @param hasPositiveTarget whether the task is a regression whose targets in the main file all exceed 0
 * @param hasSkewedTarget whether those positive targets also span orders of magnitude above their median
 */
public record DataProfile(List<String> extremeColumns, boolean hasPositiveTarget, boolean hasSkewedTarget) {
    public static final DataProfile DEFAULT = new DataProfile(List.of(), false, false);
}
