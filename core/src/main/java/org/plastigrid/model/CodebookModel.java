package org.plastigrid.model;

import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Matrix;

/** A model that assigns each row to the unit with the nearest prototype. Units are indexed from 0. */
public interface CodebookModel extends Model {
    /** For each input row, the nearest unit and the Euclidean distance to that unit's prototype. */
    record BestMatchingUnits(int[] units, float[] distances) {}

    /** One row per unit, in the space of the preprocessed inputs. */
    Matrix prototypes();

    /** One row per unit: its class fractions or its mean target. There is no column for unlabelled data. */
    Matrix outputs();

    /** The positions of the units, or null unless the model is a self-organising map. */
    @Nullable
    Lattice lattice();

    int getUnitCount();

    /** The class index of {@code unit}. Requires labelled data. */
    int getLabel(int unit);

    BestMatchingUnits findBestMatchingUnits(Matrix inputs);

    /** The Euclidean distance between the prototypes of two units. */
    double computeDistance(int unit, int other);

    /** Each unit's mean distance to its neighbours. Requires a {@link #lattice}. */
    double[] computeUMatrix();
}
