package org.plastigrid.spark.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.EffectTerm;
import org.plastigrid.analysis.FactorEffects;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.study.Experiment;

/**
 * A row of {@code effects/}.
 *
 * @param adjustedP the p-value of a main effect; NaN for an interaction
 */
public record EffectRow(
        Experiment experiment,
        FactorEffects block,
        String fixedKeys,
        EffectTerm term,
        double adjustedP,
        int levelIndex) {
    public static final List<TableColumn<EffectRow>> COLUMNS = List.of(
            TableColumn.ofString("dataset", row -> row.experiment.getDataset().getName()),
            TableColumn.ofInt("block", row -> row.block.getNumber()),
            TableColumn.ofString(
                    "metric", row -> row.experiment.protocol().metric().getKey()),
            TableColumn.ofString("term", row -> row.term.getName()),
            TableColumn.ofString("level", row -> row.term.getLevel(row.levelIndex)),
            TableColumn.ofDouble("mean", row -> row.term.means()[row.levelIndex]),
            TableColumn.ofDouble("variance_share", row -> row.term.varianceFraction()),
            TableColumn.ofDouble("p_adjusted", EffectRow::adjustedP),
            TableColumn.ofInt("block_size", row -> row.block.getDesign().size()),
            TableColumn.ofInt("block_diverged", row -> row.block.getFailedCount()),
            TableColumn.ofString("block_keys", EffectRow::fixedKeys));

    public static Iterator<EffectRow> createRows(List<DatasetAnalysis> analyses) {
        List<EffectRow> firstLevelRows = new ArrayList<>();
        for (DatasetAnalysis analysis : analyses) {
            for (FactorEffects block : analysis.getEffects()) {
                String fixedKeys = block.getDesign().fixed().entrySet().stream()
                        .map(Map.Entry::toString)
                        .collect(Collectors.joining(";"));
                for (int termIndex = 0; termIndex < block.getTerms().size(); termIndex++) {
                    double adjustedP = termIndex < block.getContrasts().size()
                            ? block.getContrasts().get(termIndex).adjustedP()
                            : Double.NaN;
                    firstLevelRows.add(new EffectRow(
                            analysis.getRanking().getExperiment(),
                            block,
                            fixedKeys,
                            block.getTerms().get(termIndex),
                            adjustedP,
                            0));
                }
            }
        }
        return firstLevelRows.stream()
                .flatMap(firstLevelRow ->
                        IntStream.range(0, firstLevelRow.term.means().length).mapToObj(firstLevelRow::withLevel))
                .iterator();
    }

    private EffectRow withLevel(int newLevelIndex) {
        return new EffectRow(experiment, block, fixedKeys, term, adjustedP, newLevelIndex);
    }
}
