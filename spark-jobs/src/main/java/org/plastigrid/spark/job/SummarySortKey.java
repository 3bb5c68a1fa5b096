package org.plastigrid.spark.job;

import java.io.Serializable;
import org.plastigrid.analysis.RankKey;

/** The key by which summaries are sorted: data set by data set, the best first. */
record SummarySortKey(int experimentIndex, long configurationIndex, int tier, double loss, String configId)
        implements Comparable<SummarySortKey>, Serializable {
    SummarySortKey(int experimentIndex, long configurationIndex, RankKey rankKey) {
        this(experimentIndex, configurationIndex, rankKey.tier(), rankKey.loss(), rankKey.configId());
    }

    private RankKey toRankKey() {
        return new RankKey(tier, loss, configId);
    }

    @Override
    public int compareTo(SummarySortKey other) {
        return experimentIndex == other.experimentIndex
                ? toRankKey().compareTo(other.toRankKey())
                : Integer.compare(experimentIndex, other.experimentIndex);
    }
}
