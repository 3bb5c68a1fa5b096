package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.agent.Agent;
import org.plastigrid.model.agent.AgentFamily;
import org.plastigrid.model.agent.Cell;
import org.plastigrid.model.agent.GridWorld;
import org.plastigrid.model.agent.Trajectory;
import org.plastigrid.model.agent.Wall;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.TrajectoryView;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;

/** The agent's episodes in test worlds before and after training, and its training time by learning rate. */
final class AgentSection implements Section {
    private static final int DISPLAYED_WORLD_COUNT = 3;
    private static final int MAX_LINE_COUNT = 8;

    @Override
    public String getTitle() {
        return "The agent";
    }

    @Override
    public List<String> getScripts() {
        return List.of("agent.js");
    }

    @Override
    public List<ReplayRequest> listReplayRequests(RankedSummaries summaries) {
        return groupRanksByScenario(summaries).values().stream()
                .<ReplayRequest>map(ranks -> createRequest(summaries, ranks))
                .toList();
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        List<ReportElement.View> episodes = new ArrayList<>();
        List<ReportElement> elements = new ArrayList<>();
        groupRanksByScenario(context.summaries()).forEach((scenario, ranks) -> {
            ReplayRequest.Model request = createRequest(context.summaries(), ranks);
            Replay replay = context.replays().models().get(request);
            if (replay == null) {
                elements.addAll(context.explainMissingReplay(request));
            } else if (replay.getModel().orElse(null) instanceof Agent agent) {
                episodes.addAll(createEpisodeViews(context, replay.getResult().run(), agent));
            }
            List<SummaryRow> rows =
                    ranks.stream().map(context.summaries().top()::get).toList();
            createLearningTimeFigure(context, scenario, rows).ifPresent(elements::add);
        });
        if (!episodes.isEmpty()) {
            elements.addFirst(new ReportElement.ViewSelector("World", episodes));
        }
        return elements;
    }

    /** Returns the ranks of the agent's configurations that have no diverged run; none for any other model family. */
    private static Map<String, List<Integer>> groupRanksByScenario(RankedSummaries summaries) {
        Map<String, List<Integer>> ranksByScenario = new TreeMap<>();
        for (int rank = 0; rank < summaries.top().size(); rank++) {
            SummaryRow row = summaries.top().get(rank);
            if (ModelFamilies.of(row.configuration()) instanceof AgentFamily
                    && row.summary().divergedCount() == 0) {
                ranksByScenario
                        .computeIfAbsent(row.configuration().get(AgentFamily.SCENARIO), _ -> new ArrayList<>())
                        .add(rank);
            }
        }
        return ranksByScenario;
    }

    /** Requests the best of the configurations with the highest obstacle count. */
    private static ReplayRequest.Model createRequest(RankedSummaries summaries, List<Integer> ranks) {
        return new ReplayRequest.Model(Collections.max(
                ranks,
                Comparator.comparing(
                        rank -> summaries.top().get(rank).configuration().get(AgentFamily.OBSTACLES))));
    }

    private static List<ReportElement.View> createEpisodeViews(SectionContext context, Run run, Agent trainedAgent) {
        Configuration configuration = run.configuration();
        RandomStreams randomStreams = new RandomStreams(run.seed(), run.fold());
        List<ReportElement.View> views = new ArrayList<>();
        for (GridWorld world :
                AgentFamily.generateTestWorlds(configuration, randomStreams).subList(0, DISPLAYED_WORLD_COUNT)) {
            views.add(new ReportElement.View(
                    context.labels().formatLabel(configuration) + "; seed " + run.seed() + ", unseen world "
                            + (views.size() + 1),
                    List.of(
                            createEpisodeFigure(
                                    "Before learning", Agent.createUntrained(configuration, randomStreams), world),
                            createEpisodeFigure("After learning", trainedAgent, world))));
        }
        return views;
    }

    private static ReportElement createEpisodeFigure(String title, Agent agent, GridWorld world) {
        Trajectory trajectory = agent.runEpisode(world);
        String outcomeText = switch (trajectory.termination()) {
            case GOAL -> "reaches the goal";
            case COLLISION -> "hits a wall or the edge";
            case LOOP -> "starts to go round in circles";
        };
        return new ReportElement.Figure(
                title,
                "From the grey ring to the green one, with no teacher: it " + outcomeText + " after "
                        + NumberFormats.formatCount(trajectory.path().size() - 1, "step") + ".",
                createView(world, trajectory));
    }

    private static TrajectoryView createView(GridWorld world, Trajectory trajectory) {
        List<TrajectoryView.Barrier> barriers = world.walls().stream()
                .map(wall -> new TrajectoryView.Barrier(
                        wall.vertical(), wall.line(), wall.from(), wall.to(), wall.gapCentre(), wall.goalSide()))
                .toList();
        TrajectoryView.Outcome outcome = switch (trajectory.termination()) {
            case GOAL -> TrajectoryView.Outcome.GOAL;
            case COLLISION -> TrajectoryView.Outcome.COLLISION;
            case LOOP -> TrajectoryView.Outcome.LOOP;
        };
        return new TrajectoryView(
                GridWorld.WIDTH,
                GridWorld.HEIGHT,
                Wall.HALF_GAP,
                new TrajectoryView.Environment(barriers, toPosition(world.start()), toPosition(world.goal())),
                new TrajectoryView.Episode(
                        trajectory.path().stream().map(AgentSection::toPosition).toList(), outcome));
    }

    private static TrajectoryView.Position toPosition(Cell cell) {
        return new TrajectoryView.Position(cell.x(), cell.y());
    }

    /** Plots a line for each set of configurations that differ only in {@code learning_rate}. */
    private static Optional<ReportElement> createLearningTimeFigure(
            SectionContext context, String scenario, List<SummaryRow> rows) {
        ConfigurationLabels otherLabels = new ConfigurationLabels(context.labels().parameters().stream()
                .filter(parameter -> !parameter.getName().equals(AgentFamily.LEARNING_RATE.getName())
                        && !parameter.equals(AgentFamily.SCENARIO))
                .toList());
        Map<String, Map<Double, Double>> lines = new LinkedHashMap<>();
        rows.stream()
                .sorted(Comparator.comparingLong(
                        row -> context.getExperiment().grid().indexOf(row.configuration())))
                .forEach(row -> lines.computeIfAbsent(
                                otherLabels.parameters().isEmpty() ? "" : otherLabels.formatLabel(row.configuration()),
                                _ -> new TreeMap<>())
                        .put(
                                row.configuration().get(AgentFamily.LEARNING_RATE),
                                context.summaries().getMean(row, Metric.STEPS_TO_LEARN.getKey())));
        lines.values().removeIf(points -> points.size() < 2);
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        List<Chart.Series> series = Downsampling.selectItems(List.copyOf(lines.entrySet()), MAX_LINE_COUNT).stream()
                .map(line -> new Chart.Series(
                        line.getKey(),
                        Chart.Style.LINE,
                        line.getValue().keySet().stream()
                                .mapToDouble(rate -> rate)
                                .toArray(),
                        line.getValue().values().stream()
                                .mapToDouble(steps -> steps)
                                .toArray()))
                .toList();
        boolean isComplete = series.size() == lines.size()
                && context.summaries().top().size()
                        == context.getExperiment().grid().size();
        return Optional.of(new ReportElement.Figure(
                "Learning time: " + scenario,
                "Steps under the teacher up to the last correction, as a mean over the seeds."
                        + (isComplete ? "" : " summary/ has the configurations that are not drawn."),
                new Chart.XyPlot("learning_rate", "steps_to_learn", series, true)));
    }
}
