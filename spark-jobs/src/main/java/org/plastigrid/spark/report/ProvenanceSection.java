package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.plastigrid.data.Dataset;
import org.plastigrid.input.Release;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportElement.Fact;
import org.plastigrid.study.Experiment;

/** The data, the protocol, the release and the study file that the results come from. */
final class ProvenanceSection implements Section {
    @Override
    public String getTitle() {
        return "Provenance";
    }

    @Override
    public List<Finding> createFindings(SectionContext context) {
        return context.getExperiment().protocol().isTestedOnTrainingRows()
                ? List.of(Finding.ofWarning("The scores are on the training rows, and say nothing of new data.", ""))
                : List.of();
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        Experiment experiment = context.getExperiment();
        Dataset dataset = context.getDataset();
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact("Data", dataset.getMetadata().formatSummary()));
        dataset.getMetadata().notes().forEach(note -> facts.add(new Fact("Note", note)));
        facts.add(new Fact("SHA-256 as parsed", dataset.getFingerprint()));
        facts.add(new Fact("Tested on", experiment.protocol().describe()));
        facts.add(new Fact(
                "Runs",
                NumberFormats.formatCount(experiment.grid().size(), "configuration") + ", "
                        + NumberFormats.formatCount(experiment.seeds().getCount(), "seed") + ", "
                        + NumberFormats.formatCount(experiment.protocol().getFoldCount(), "fold") + "; "
                        + NumberFormats.formatInteger(context.getRanking().getStoredRunCount()) + " stored"));
        if (context.getRanking().getValidCount() > 0) {
            facts.add(new Fact(
                    "The best in full",
                    context.getConfiguration(0).values().entrySet().stream()
                            .map(entry -> entry.getKey() + " " + Configuration.formatValue(entry.getValue()))
                            .collect(Collectors.joining(", "))));
        }
        facts.add(new Fact(
                "Made by",
                "Plastigrid " + Release.getVersion() + ", from runs of arithmetic version "
                        + context.arithmeticVersion()));
        return List.of(new ReportElement.FactList(facts), new ReportElement.StudyFile());
    }
}
