package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.replay.ReplayResults;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/**
 * The findings, tables and charts of a study.
 *
 * @param studyText the study file, without the passwords of its URIs
 * @param tabs one for each data set, and a last one across the data sets if there are several
 * @param scripts the resources that the sections' charts need
 */
public record Report(String title, String studyText, List<ReportTab> tabs, List<String> scripts) {
    private static final List<Section> SECTIONS = List.of(
            new LeaderboardSection(),
            new EffectsSection(),
            new MetaplasticitySection(),
            new VarianceSection(),
            new TopConfigurationsSection(),
            new InputsSection(),
            new AgentSection(),
            new CodebookSection(),
            new DivergedSection(),
            new ProvenanceSection());

    /** Returns what the sections need from the replays of one data set. */
    public static List<ReplayRequest> listReplayRequests(RankedSummaries summaries) {
        return SECTIONS.stream()
                .flatMap(section -> section.listReplayRequests(summaries).stream())
                .distinct()
                .toList();
    }

    /**
     * Creates the report, without training anything.
     *
     * @param replays for each experiment, the results of {@link #listReplayRequests}
     * @param arithmeticVersion that of the stored runs
     */
    public static Report of(Plan plan, AnalysisResult analysis, List<ReplayResults> replays, int arithmeticVersion) {
        List<SectionContext> contexts = new ArrayList<>();
        for (int index = 0; index < plan.experiments().size(); index++) {
            contexts.add(new SectionContext(
                    analysis.summaries().get(index),
                    analysis.analyses().get(index),
                    ConfigurationLabels.of(plan, plan.experiments().get(index)),
                    replays.get(index),
                    arithmeticVersion));
        }
        List<ReportTab> tabs =
                new ArrayList<>(contexts.stream().map(Report::createTab).toList());
        if (contexts.size() > 1) {
            tabs.add(CrossDatasetTab.createTab(analysis.crossDatasetRankings(), contexts));
        }
        return new Report(
                plan.study().getFileName().replaceFirst("^.*[/\\\\]", "").replaceFirst("(?<=.)\\.[^.]*$", ""),
                // Users share the page, and a URI may contain a password.
                plan.study().getText().replaceAll("://[^/\\s@]*:[^/\\s@]*@", "://...@"),
                List.copyOf(tabs),
                SECTIONS.stream()
                        .flatMap(section -> section.getScripts().stream())
                        .distinct()
                        .toList());
    }

    private static ReportTab createTab(SectionContext context) {
        List<Finding> findings = new ArrayList<>();
        List<ReportTab.RenderedSection> sections = new ArrayList<>();
        for (Section section : SECTIONS) {
            findings.addAll(section.createFindings(context));
            List<ReportElement> elements = section.createElements(context);
            if (!elements.isEmpty()) {
                sections.add(new ReportTab.RenderedSection(section.getTitle(), elements));
            }
        }
        Experiment experiment = context.getExperiment();
        String description = context.getDataset().getMetadata().formatSummary() + ". "
                + NumberFormats.formatCount(experiment.grid().size(), "configuration") + " and "
                + NumberFormats.formatCount(experiment.getRunCount(), "run") + ", tested on "
                + experiment.protocol().describe() + ".";
        return new ReportTab(
                context.getDataset().getName(),
                description,
                LeaderboardTable.createSummary(context),
                findings,
                sections);
    }
}
