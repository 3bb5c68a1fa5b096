package org.plastigrid.spark.replay;

/** Replay data of one configuration, in addition to the curves and predictions of the top-ranked ones. */
public sealed interface ReplayRequest {
    /** The configuration's index in the ranking, from 0. */
    int rank();

    /** One trained run. {@code rank} must be an index into {@code RankedSummaries.top()}. */
    record Model(int rank) implements ReplayRequest {}

    /** The fitted preprocessing of up to {@code maxSplitCount} of the configuration's first splits. */
    record Preprocessing(int rank, int maxSplitCount) implements ReplayRequest {}
}
