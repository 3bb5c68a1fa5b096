package org.plastigrid.spark.workflow;

import static org.plastigrid.spark.report.view.NumberFormats.formatCount;
import static org.plastigrid.spark.report.view.NumberFormats.formatInteger;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.InputException;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.job.BestConfiguration;
import org.plastigrid.spark.store.RunIndex;
import org.plastigrid.spark.store.StoredRun;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

/** The configuration that a {@link TrainRequest} selects, with its stored runs. */
record SelectedConfiguration(Experiment experiment, String configId, List<RunResult> runs) {
    static SelectedConfiguration select(Plan plan, RunIndex runIndex, TrainRequest request, PrintWriter log)
            throws IOException {
        int experimentIndex =
                findExperimentIndex(plan, request, runIndex.getFiles().root().getLocation());
        String requestedPrefix = request.configIdPrefix();
        String prefix =
                requestedPrefix != null ? requestedPrefix : findBestConfigId(plan, experimentIndex, runIndex, log);
        boolean searchesAllDatasets = request.datasetName() == null && requestedPrefix != null;
        List<StoredRun> runs = new ArrayList<>();
        Protocol protocol = plan.experiments().get(experimentIndex).protocol();
        AtomicLong unscoredRunCount = new AtomicLong();
        runIndex.getFiles().forEachRun(plan, run -> {
            if (run.experimentIndex() == experimentIndex && isUnscored(run.result(), protocol)) {
                unscoredRunCount.incrementAndGet();
            }
            if (run.configId().startsWith(prefix)
                    && (searchesAllDatasets || run.experimentIndex() == experimentIndex)) {
                runs.add(run);
                if (!run.configId().equals(runs.getFirst().configId())) {
                    throw new InputException(
                            "--config", "several ids start with \"" + prefix + "\"; give more of the config_id");
                }
            }
        });
        if (runs.isEmpty()) {
            throw new InputException(
                    "--config",
                    "no stored run of this study has the config_id \"" + prefix + "\"; copy one from the leaderboard");
        }
        SelectedConfiguration selection = new SelectedConfiguration(
                plan.experiments().get(runs.getFirst().experimentIndex()),
                runs.getFirst().configId(),
                runs.stream().map(StoredRun::result).toList());
        if (requestedPrefix == null && unscoredRunCount.get() > 0) {
            String metricKey = protocol.metric().getKey();
            if (selection.runs().stream().allMatch(run -> isUnscored(run, protocol))) {
                throw new InputException(
                        runIndex.getFiles().root().getLocation(),
                        "no run has a value for " + metricKey + ", so there is no best configuration; name one with"
                                + " --config, or run the study with another evaluation.metric");
            }
            log.println("The ranking omits " + formatCount(unscoredRunCount.get(), "stored run")
                    + " without a value for " + metricKey + ".");
        }
        return selection;
    }

    /** Whether the ranking metric is undefined for {@code run}, or was added after the run was stored. */
    private static boolean isUnscored(RunResult run, Protocol protocol) {
        // A pooled metric is computed from the sums of all folds, and needs no value for a single run.
        return !run.isDiverged()
                && !run.metrics().containsKey(protocol.metric())
                && protocol.getRankingPooling().isEmpty();
    }

    private static int findExperimentIndex(Plan plan, TrainRequest request, String directoryLocation) {
        List<String> names = plan.experiments().stream()
                .map(experiment -> experiment.getDataset().getName())
                .toList();
        String name = request.datasetName();
        if (name != null && !names.contains(name)) {
            throw new InputException(
                    "--dataset",
                    "the study has no data set \"" + name + "\"; " + InputException.suggestAlternatives(name, names));
        }
        if (name == null && request.configIdPrefix() == null && names.size() > 1) {
            throw new InputException(
                    directoryLocation,
                    "each data set has its own best configuration; add --dataset with one of "
                            + String.join(", ", names));
        }
        return name == null ? 0 : names.indexOf(name);
    }

    /** Ranks the stored runs, since {@code summary/} may be absent or be that of an earlier study. */
    private static String findBestConfigId(Plan plan, int experimentIndex, RunIndex runIndex, PrintWriter log)
            throws IOException {
        Experiment experiment = plan.experiments().get(experimentIndex);
        String name = experiment.getDataset().getName();
        String configId = BestConfiguration.findConfigId(plan, experimentIndex, runIndex.getFiles())
                .orElseThrow(() -> new InputException(
                        runIndex.getFiles().root().getLocation(),
                        "no run of " + name + " is stored; run the study first"));
        long storedRunCount = runIndex.getStoredRuns(experimentIndex).getSize();
        if (storedRunCount < experiment.getRunCount()) {
            log.println("The study is unfinished: the ranking by "
                    + experiment.protocol().metric().getKey() + " uses " + formatInteger(storedRunCount) + " of the "
                    + formatCount(experiment.getRunCount(), "run") + " of " + name + ".");
        }
        return configId;
    }

    Configuration getConfiguration() {
        return runs.getFirst().run().configuration();
    }

    RunResult getStoredRun(long seed, int fold) {
        return runs.stream()
                .filter(result -> result.run().seed() == seed && result.run().fold() == fold)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "--seed " + seed + " --fold " + fold,
                        "no such run of " + configId + " is stored; the study has "
                                + formatCount(experiment.seeds().getCount(), "seed") + " from "
                                + experiment.seeds().get(0) + ", and "
                                + formatCount(experiment.protocol().getFoldCount(), "fold") + " from 1"));
    }
}
