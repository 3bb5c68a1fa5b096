package org.plastigrid.model.mlp.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class StochasticOptimizerTest {
    /** trainers.py reads the same file. */
    @ParameterizedTest
    @CsvFileSource(resources = "/org/plastigrid/model/mlp/row-orders.txt", delimiter = '|')
    void reproducesTheStoredRowOrders(int epoch, String expectedOrder) {
        assertThat(Arrays.toString(StochasticOptimizer.createRowOrder(epoch, 30)))
                .isEqualTo(expectedOrder);
    }
}
