package org.plastigrid.spark.store;

import java.util.List;
import org.plastigrid.analysis.CrossDatasetRanking;
import org.plastigrid.analysis.DatasetAnalysis;

/**
 * What the driver retains of the derived tables, for the report.
 *
 * @param summaries one for each data set, in the plan's order
 * @param analyses likewise
 * @param crossDatasetRankings empty for a single data set
 */
public record AnalysisResult(
        List<RankedSummaries> summaries,
        List<DatasetAnalysis> analyses,
        List<CrossDatasetRanking> crossDatasetRankings) {}
