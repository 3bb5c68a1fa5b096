package org.plastigrid.model.mlp.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalEquationsTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "5, 32", "31, 7", "32, 33", "33, 64", "47, 100", "130, 70"})
    void matchesHipparchusSolution(int unknownCount, int rowCount) {
        Random random = new Random(unknownCount);
        RealMatrix jacobian = MatrixUtils.createRealMatrix(rowCount, unknownCount);
        RealVector errors =
                MatrixUtils.createRealVector(random.doubles(rowCount).toArray());
        NormalEquations equations = new NormalEquations(unknownCount);
        // An earlier system must leave no trace after clear().
        equations.addEquation(9)[0] = 9;
        equations.solve(1);
        equations.clear();
        for (int row = 0; row < rowCount; row++) {
            jacobian.setRow(row, random.doubles(unknownCount, -1, 1).toArray());
            System.arraycopy(jacobian.getRow(row), 0, equations.addEquation(errors.getEntry(row)), 0, unknownCount);
        }
        for (double mu : new double[] {0.01, 10}) {
            RealMatrix damped = jacobian.transposeMultiply(jacobian)
                    .add(MatrixUtils.createRealIdentityMatrix(unknownCount).scalarMultiply(mu));
            RealVector expected = new LUDecomposition(damped).getSolver().solve(jacobian.preMultiply(errors));
            assertThat(equations.solve(mu).orElseThrow()).containsExactly(expected.toArray(), within(1e-10));
        }
    }

    @Test
    void solvesSingularSystemOnlyWithDamping() {
        NormalEquations equations = new NormalEquations(2);
        equations.addEquation(1)[0] = 1;

        assertThat(equations.solve(0)).isEmpty();
        assertThat(equations.solve(3).orElseThrow()).containsExactly(0.25, 0);
    }
}
