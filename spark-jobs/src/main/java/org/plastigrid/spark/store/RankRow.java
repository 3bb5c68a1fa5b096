package org.plastigrid.spark.store;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.analysis.CrossDatasetRanking;
import org.plastigrid.spark.io.TableColumn;

/** A row of {@code ranks/}: one candidate's mean rank over the data sets. */
public record RankRow(CrossDatasetRanking ranking, double criticalDifference, int candidateIndex) {
    public static final List<TableColumn<RankRow>> COLUMNS = List.of(
            TableColumn.ofString("term", row -> row.ranking.term()),
            TableColumn.ofString("level", row -> row.ranking.level().apply(row.candidateIndex)),
            TableColumn.ofDouble("mean_rank", row -> row.ranking.friedman().meanRanks()[row.candidateIndex]),
            TableColumn.ofInt("datasets", row -> row.ranking.friedman().datasetCount()),
            TableColumn.ofDouble("statistic", row -> row.ranking.friedman().statistic()),
            TableColumn.ofDouble("p_value", row -> row.ranking.friedman().p()),
            TableColumn.ofDouble("p_adjusted", row -> row.ranking.adjustedP()),
            TableColumn.ofDouble("critical_difference", RankRow::criticalDifference));

    public static Iterator<RankRow> createRows(List<CrossDatasetRanking> rankings) {
        return rankings.stream()
                .flatMap(ranking -> {
                    double criticalDifference = ranking.computeCriticalDifference();
                    return IntStream.range(0, ranking.friedman().meanRanks().length)
                            .mapToObj(candidateIndex -> new RankRow(ranking, criticalDifference, candidateIndex));
                })
                .iterator();
    }
}
