package org.plastigrid.spark.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.spark.report.view.Chart;

class RocCurveTest {
    /** Derived from the definition: the positives score 0.9 and 0.5, and the negatives 0.5 and 0.1, so the tie gives a diagonal step. */
    @Test
    void drawsTiedScoresAsOneDiagonalStep() {
        Matrix outputs = new Matrix(4, 2, new float[] {0.5f, 0.5f, 0.1f, 0.9f, 0.9f, 0.1f, 0.5f, 0.5f});

        Chart.Series curve =
                RocCurve.of(new Predictions(new int[4], new double[] {1, 1, 0, 0}, new double[4], outputs), 1, "");

        assertThat(curve.x()).containsExactly(0, 0, 0.5, 1);
        assertThat(curve.y()).containsExactly(0, 0.5, 1, 1);
    }
}
