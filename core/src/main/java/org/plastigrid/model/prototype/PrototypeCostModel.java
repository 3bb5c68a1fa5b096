package org.plastigrid.model.prototype;

import org.plastigrid.data.DatasetShape;

/** Estimates the core-seconds of the stages of a run. The constants are fitted to timings on a Zen 5. */
public record PrototypeCostModel(DatasetShape shape, int laneCount, int unitCount) {
    private double getVectorCount() {
        return Math.ceilDiv(unitCount, laneCount);
    }

    /** With few vectors a search is latency-bound, because each input depends on the previous sum. */
    double estimateSearchSeconds(double searchCount) {
        return searchCount
                * 1e-9
                * (25 + getVectorCount() + shape.inputCount() * Math.max(1.1, 0.25 * getVectorCount()));
    }

    /** For searches that each update one or two prototypes. */
    public double estimateWinnerUpdateSeconds(double searchCount) {
        return estimateSearchSeconds(searchCount) + searchCount * 1e-9 * (10 + 0.6 * shape.inputCount());
    }

    /** For searches that each update a neighbourhood. */
    double estimateNeighbourhoodUpdateSeconds(double searchCount, boolean gaussian) {
        return estimateSearchSeconds(searchCount)
                + searchCount * 1e-9 * (15 + getVectorCount() * (2 + (gaussian ? 0.2 : 0.1) * shape.inputCount()));
    }

    /** For preprocessing, labelling the units, and scoring the training and test rows. */
    public double estimateScoringSeconds() {
        return 5e-5
                + estimateSearchSeconds(3.0 * shape.trainingRowCount())
                + shape.trainingRowCount() * 1e-8 * (10 + shape.inputCount());
    }
}
