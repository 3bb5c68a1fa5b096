package org.plastigrid.spark.store;

import java.util.Map;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.study.Experiment;

/** Identifies a parsed table together with its splits. Only runs with equal {@code data_id} are comparable. */
public final class DataId {
    private DataId() {}

    public static String of(Experiment experiment) {
        return experiment.computeConfigId(Configuration.of(Map.of()));
    }
}
