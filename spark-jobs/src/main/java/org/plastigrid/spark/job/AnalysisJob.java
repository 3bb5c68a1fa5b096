package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.plastigrid.analysis.CrossDatasetRanking;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.EffectRow;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.RankRow;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.RunFiles;
import org.plastigrid.study.Plan;

/** Writes every table that is derived from {@code runs/}. Both {@code run} and {@code report} end with it. */
public final class AnalysisJob {
    private AnalysisJob() {}

    /** {@code writer} must hold the analysis lock. The caller must retain {@code plan}; see {@link SerializedPlan}. */
    public static AnalysisResult run(
            SparkContextProvider contextProvider, ExclusiveWriter writer, Plan plan, RunFiles files)
            throws IOException {
        JavaSparkContext spark = contextProvider.getContextForReading(files.root());
        Broadcast<SerializedPlan> planBroadcast = spark.broadcast(new SerializedPlan(plan));
        List<RankedSummaries> summaries = SummaryJob.run(spark, planBroadcast, plan, files, writer);
        List<Ranking> rankings =
                summaries.stream().map(RankedSummaries::ranking).toList();
        List<DatasetAnalysis> analyses = ComparisonJob.run(spark, planBroadcast, plan, files, writer, rankings);
        writer.publishTable("effects", EffectRow.COLUMNS, EffectRow.createRows(analyses));
        List<CrossDatasetRanking> crossDatasetRankings = CrossDatasetRanking.of(analyses);
        writer.publishTable("ranks", RankRow.COLUMNS, RankRow.createRows(crossDatasetRankings));
        return new AnalysisResult(summaries, analyses, crossDatasetRankings);
    }
}
