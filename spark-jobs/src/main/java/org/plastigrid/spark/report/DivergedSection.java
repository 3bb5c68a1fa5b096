package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.study.Experiment;

/** The configurations with runs whose weights or outputs became non-finite. */
final class DivergedSection implements Section {
    private static final int MAX_ROW_COUNT = 300;

    @Override
    public String getTitle() {
        return "Diverged runs";
    }

    @Override
    public List<Finding> createFindings(SectionContext context) {
        Ranking ranking = context.getRanking();
        if (ranking.getDivergedRunCount() == 0) {
            return List.of();
        }
        String hint = "A lower learning_rate, scaled inputs or bounded functions usually prevent it.";
        if (ranking.getDivergedRunCount() == ranking.getStoredRunCount()) {
            return List.of(Finding.ofWarning("Every run diverged, so there is no score to report.", hint));
        }
        String summary = NumberFormats.formatInteger(ranking.getDivergedRunCount()) + " of "
                + NumberFormats.formatCount(ranking.getStoredRunCount(), "run") + " diverged, in "
                + NumberFormats.formatCount(findDivergedConfigurations(ranking).count(), "configuration");
        return List.of(
                ranking.getValidCount() == 0
                        ? Finding.ofWarning(
                                summary + ", which leaves none to recommend.",
                                "The means are of the other runs, which flatters them. " + hint)
                        : Finding.ofWarning(
                                summary + ".", "Such a configuration ranks last and is not tested. " + hint));
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        Ranking ranking = context.getRanking();
        List<Integer> configurationIndexes = findDivergedConfigurations(ranking)
                .boxed()
                .sorted(Comparator.comparingInt(index -> -ranking.getDivergedCount(index)))
                .toList();
        if (configurationIndexes.isEmpty()) {
            return List.of();
        }
        List<Integer> rows = configurationIndexes.stream().limit(MAX_ROW_COUNT).toList();
        Experiment experiment = context.getExperiment();
        List<Configuration> configurations =
                rows.stream().map(index -> experiment.grid().get(index)).toList();
        List<ReportColumn> columns = new ArrayList<>(context.labels().createColumns(configurations));
        columns.add(ReportColumn.of(
                "diverged",
                ReportColumn.Type.NUMBER,
                rows,
                index -> Integer.toString(ranking.getDivergedCount(index))));
        columns.add(ReportColumn.of(
                "runs", ReportColumn.Type.NUMBER, rows, index -> Integer.toString(ranking.getRunCount(index))));
        columns.add(ReportColumn.of("config_id", ReportColumn.Type.ID, configurations, experiment::computeConfigId));
        return List.of(new ReportTable(
                "Configurations with diverged runs",
                "A run diverges when its weights or outputs stop being finite.",
                rows.size() < configurationIndexes.size()
                        ? "These are " + rows.size() + " of " + NumberFormats.formatInteger(configurationIndexes.size())
                                + "; summary/ has them all."
                        : "",
                columns,
                ReportTable.Highlight.NONE));
    }

    private static IntStream findDivergedConfigurations(Ranking ranking) {
        return IntStream.range(ranking.getValidCount(), ranking.size())
                .map(ranking::getConfigurationIndex)
                .filter(index -> ranking.getDivergedCount(index) > 0);
    }
}
