package org.plastigrid.training;

import org.plastigrid.data.RandomStreams;
import org.plastigrid.preprocess.PreprocessingOptions;

/** Identifies a prepared split within one experiment. Runs with equal keys train and are tested on the same values. */
public record SplitKey(PreprocessingOptions options, RandomStreams randomStreams) {}
