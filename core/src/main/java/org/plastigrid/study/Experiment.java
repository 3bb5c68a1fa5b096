package org.plastigrid.study;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.plastigrid.data.Dataset;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.Sha256;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/** A study on one of its data sets. Runs are indexed from 0 by configuration, then seed, then fold. */
public record Experiment(DataSource dataSource, Protocol protocol, Grid grid, Seeds seeds) {

    public Dataset getDataset() {
        return protocol.getDataset();
    }

    public long runsPerConfiguration() {
        return (long) seeds.getCount() * protocol.getFoldCount();
    }

    public long getRunCount() {
        return Math.multiplyExact(grid.size(), runsPerConfiguration());
    }

    /** Returns the runs with indexes from {@code from}, inclusive, to {@code to}, exclusive. */
    public List<Run> runs(long from, long to) {
        List<Run> runs = new ArrayList<>();
        for (long runIndex = from; runIndex < to; ) {
            long configurationIndex = getConfigurationIndex(runIndex);
            Configuration configuration = grid.get(configurationIndex);
            for (long end = Math.min(to, getFirstRunIndex(configurationIndex + 1)); runIndex < end; runIndex++) {
                runs.add(new Run(configuration, getSeed(runIndex), getFold(runIndex)));
            }
        }
        return runs;
    }

    public Run getRun(long runIndex) {
        return new Run(grid.get(getConfigurationIndex(runIndex)), getSeed(runIndex), getFold(runIndex));
    }

    /** Returns the runs of one configuration and seed, in fold order. */
    public List<Run> getSeedRuns(long configurationIndex, int seedIndex) {
        long from = getFirstRunIndex(configurationIndex) + (long) seedIndex * protocol.getFoldCount();
        return runs(from, from + protocol.getFoldCount());
    }

    /** Returns the {@link #grid} index of a run's configuration. */
    public long getConfigurationIndex(long runIndex) {
        return runIndex / runsPerConfiguration();
    }

    public long getSeed(long runIndex) {
        return seeds.get((int) (runIndex % runsPerConfiguration() / protocol.getFoldCount()));
    }

    /** Returns a run's fold, from 1. */
    public int getFold(long runIndex) {
        return (int) (runIndex % protocol.getFoldCount()) + 1;
    }

    /** Returns the index of a configuration's first run. For {@code grid().size()} it is the run count. */
    public long getFirstRunIndex(long configurationIndex) {
        return configurationIndex * runsPerConfiguration();
    }

    /** Returns a run's index among the runs of its configuration. */
    public int getRunOffset(long runIndex) {
        return Math.toIntExact(runIndex % runsPerConfiguration());
    }

    /** Returns the {@link #getRunOffset(long)} of the run with this seed index and fold, from 1. */
    public int getRunOffset(int seedIndex, int fold) {
        return Math.toIntExact((long) seedIndex * protocol.getFoldCount() + fold - 1);
    }

    /** Returns a run's index, or -1 if {@code configurationIndex} is negative or the study lacks the seed or the fold. */
    public long findRunIndex(long configurationIndex, long seed, int fold) {
        int seedIndex = seeds.indexOf(seed);
        if (configurationIndex < 0 || seedIndex < 0 || fold < 1 || fold > protocol.getFoldCount()) {
            return -1;
        }
        return getFirstRunIndex(configurationIndex) + (long) seedIndex * protocol.getFoldCount() + fold - 1;
    }

    /** Hashes the parsed table, the split strategy and the parameters; not the path, name or ranking metric. */
    public String computeConfigId(Configuration configuration) {
        boolean splitsTrainingRows =
                configuration.find(PreprocessingParameters.VALIDATION).orElse(0.0) > 0
                        || configuration.find(InputParameters.SELECT).isPresent();
        return computeHash(getDataset().getFingerprint() + "\n" + protocol.toCanonicalString(splitsTrainingRows) + "\n"
                + toCanonicalText(configuration));
    }

    /** Hashes the parameters alone, so it is the same across data sets. */
    public static String computeParamsId(Configuration configuration) {
        return computeHash(toCanonicalText(configuration));
    }

    private static String toCanonicalText(Configuration configuration) {
        return configuration.toCanonicalString()
                + TransferFunctions.getCustomDefinitions(configuration.values().values());
    }

    /** Returns 80 bits of SHA-256: among a billion configurations, a collision has a probability of 1 in 2 million. */
    private static String computeHash(String text) {
        return HexFormat.of().formatHex(Sha256.createDigest().digest(text.getBytes(StandardCharsets.UTF_8)), 0, 10);
    }
}
