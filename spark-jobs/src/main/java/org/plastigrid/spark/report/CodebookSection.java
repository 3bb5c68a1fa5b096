package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.Lattice;
import org.plastigrid.model.prototype.SammonMapping;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.report.view.ProjectionGraph;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;

/** Charts of the best self-organising map or, in a study without one, of the best other codebook. */
final class CodebookSection implements Section {
    private static final int MAX_UNIT_COUNT = 4096;

    @Override
    public String getTitle() {
        return "Maps and prototypes";
    }

    @Override
    public List<String> getScripts() {
        return List.of("maps.js");
    }

    @Override
    public List<ReplayRequest> listReplayRequests(RankedSummaries summaries) {
        return List.copyOf(createRequest(summaries).stream().toList());
    }

    /** Every codebook has a quantization error, and only a map also has a topographic error. */
    private static Optional<ReplayRequest.Model> createRequest(RankedSummaries summaries) {
        return findBestWithMetric(summaries, Metric.TOPOGRAPHIC_ERROR)
                .or(() -> findBestWithMetric(summaries, Metric.QUANTIZATION_ERROR));
    }

    private static Optional<ReplayRequest.Model> findBestWithMetric(RankedSummaries summaries, Metric metric) {
        return IntStream.range(
                        0, Math.min(summaries.top().size(), summaries.ranking().getValidCount()))
                .filter(rank -> ModelFamilies.of(summaries.top().get(rank).configuration())
                        .getSpecificMetrics()
                        .contains(metric))
                .mapToObj(ReplayRequest.Model::new)
                .findFirst();
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        ReplayRequest.Model request = createRequest(context.summaries()).orElse(null);
        if (request == null) {
            return List.of();
        }
        Replay replay = context.replays().models().get(request);
        if (replay == null) {
            return context.explainMissingReplay(request);
        }
        return replay.getModel().orElse(null) instanceof CodebookModel codebook
                ? createCodebookElements(context, request.rank(), replay, codebook)
                : List.of();
    }

    private static List<ReportElement> createCodebookElements(
            SectionContext context, int rank, Replay replay, CodebookModel codebook) {
        Run run = replay.getResult().run();
        List<ReportElement> elements = new ArrayList<>();
        elements.add(new ReportElement.Note("One run of " + context.formatLabel(rank) + ": seed " + run.seed()
                + ", fold " + run.fold() + ". Distances are between scaled inputs."));
        ReportElement projection =
                createSammonProjection(codebook, context.getDataset().getClasses());
        Lattice lattice = codebook.lattice();
        if (lattice == null) {
            elements.add(projection);
        } else if (codebook.getUnitCount() > MAX_UNIT_COUNT) {
            elements.add(new ReportElement.Note("Maps of more than " + MAX_UNIT_COUNT + " units are not drawn."));
            elements.add(projection);
        } else {
            SomCharts charts = new SomCharts(context.getDataset(), replay, codebook, lattice);
            elements.addAll(charts.createUnitMaps());
            elements.add(projection);
            // The component planes span the page, so they come last.
            elements.add(charts.createComponentPlanes());
        }
        return elements;
    }

    private static ReportElement createSammonProjection(CodebookModel codebook, List<String> classes) {
        if (codebook.getUnitCount() > SammonMapping.MAX_UNIT_COUNT) {
            return new ReportElement.Note(
                    "Sammon's projection is drawn for up to " + SammonMapping.MAX_UNIT_COUNT + " units.");
        }
        SammonMapping sammon = SammonMapping.of(codebook);
        Lattice lattice = codebook.lattice();
        int[][] neighbours = new int[codebook.getUnitCount()][];
        Arrays.setAll(neighbours, unit -> lattice == null ? new int[0] : findEdges(lattice, unit));
        int[] labels = IntStream.range(0, classes.isEmpty() ? 0 : codebook.getUnitCount())
                .map(codebook::getLabel)
                .toArray();
        return new ReportElement.Figure(
                "Sammon projection",
                "The prototypes in a plane that keeps their distances as well as it can (stress "
                        + String.format(Locale.ROOT, "%.4f", sammon.stress()) + ")."
                        + (lattice == null
                                ? ""
                                : " Lines join neighbours on the map; where they cross, it may be folded."),
                new ProjectionGraph(sammon.x(), sammon.y(), neighbours, labels, classes));
    }

    /** Returns each edge for its lower unit only, and omits a rectangular map's diagonals, which always cross. */
    private static int[] findEdges(Lattice lattice, int unit) {
        return Arrays.stream(lattice.findNeighbours(unit))
                .filter(other -> other > unit)
                .filter(other -> lattice.hexagonal()
                        || lattice.getRow(other) == lattice.getRow(unit)
                        || lattice.getColumn(other) == lattice.getColumn(unit))
                .toArray();
    }
}
