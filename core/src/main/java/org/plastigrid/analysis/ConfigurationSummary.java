package org.plastigrid.analysis;

import java.util.List;
import org.plastigrid.statistics.Spread;

/**
 * The runs of one configuration.
 *
 * @param runCount diverged ones included
 * @param spreads one for each {@link MetricColumn}, and a last one for the interval; see {@link RunSummarizer}
 */
public record ConfigurationSummary(long runCount, long divergedCount, List<Spread> spreads) {}
