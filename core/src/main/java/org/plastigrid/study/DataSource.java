package org.plastigrid.study;

import org.plastigrid.data.load.DataSpec;

/** Where an experiment's examples come from. */
public sealed interface DataSource {
    /** The files of one entry under {@code data}. */
    record Tabular(DataSpec spec) implements DataSource {}

    /** Environments that each run generates. The experiment's data set has no rows, and supplies only ids and a name. */
    record Generated() implements DataSource {
        static final String DATASET_NAME = "worlds";
    }
}
