package org.plastigrid.data.load;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.data.Column;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.FileSchema;

/**
 * The typed columns of the main file, before any row is dropped.
 *
 * @param fileSchema as it stands after the last row, which may be the first to show the decimal separator
 * @param columnSummaries one for each field of {@code schema}
 * @param inputs mutable: the loader replaces each column in turn, so that the table is never in memory twice
 * @param isTaskInferred whether the target is categorical only because it has few distinct integers
 * @param sentinelCandidates the names of the columns in which a number such as -999 may be an undeclared missing value
 */
record ParsedFile(
        FileSchema fileSchema,
        Schema schema,
        int rowCount,
        List<Column> inputs,
        Optional<Column> target,
        Optional<Column.Categorical> groups,
        boolean isTaskInferred,
        Set<String> sentinelCandidates,
        List<String> columnSummaries,
        List<String> notes) {}
