package org.plastigrid.model;

import java.util.List;

/** Trains many runs of one model family at once. */
public interface Trainer {
    /** Returns one result per request, in order. No result depends on the other requests. */
    List<TrainingResult> train(List<TrainingRequest> requests);
}
