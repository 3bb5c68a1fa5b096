package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.model.Lattice;

/** The expected neighbours come from a diagram of the lattice. */
class LatticeTest {
    @Test
    void findsSixHexagonalNeighboursOnOddAndEvenRows() {
        //  0   1   2   3   4
        //    5   6   7   8   9
        // 10  11  12  13  14
        //   15  16  17  18  19
        Lattice lattice = new Lattice(5, 4, true);
        assertThat(lattice.findNeighbours(7)).containsExactly(2, 3, 6, 8, 12, 13);
        assertThat(lattice.findNeighbours(12)).containsExactly(6, 7, 11, 13, 16, 17);
        assertThat(lattice.findNeighbours(0)).containsExactly(1, 5);
        assertThat(lattice.findNeighbours(9)).containsExactly(4, 8, 14);
        assertThat(lattice.findNeighbours(10)).containsExactly(5, 11, 15);
        for (int other : lattice.findNeighbours(12)) {
            assertThat(Math.hypot(lattice.getX(other) - lattice.getX(12), lattice.getY(other) - lattice.getY(12)))
                    .isCloseTo(1, within(1e-12));
        }
    }

    @Test
    void includesDiagonalNeighboursOnRectangularMap() {
        Lattice lattice = new Lattice(3, 5, false);
        assertThat(lattice.findNeighbours(4)).containsExactly(0, 1, 2, 3, 5, 6, 7, 8);
        assertThat(lattice.findNeighbours(14)).containsExactly(10, 11, 13);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void treatsSingleRowOrColumnAsChain(boolean hexagonal) {
        for (Lattice chain : new Lattice[] {new Lattice(1, 5, hexagonal), new Lattice(5, 1, hexagonal)}) {
            assertThat(IntStream.range(0, 5).mapToObj(chain::findNeighbours).toArray(int[][]::new))
                    .isDeepEqualTo(new int[][] {{1}, {0, 2}, {1, 3}, {2, 4}, {3}});
        }
    }

    @ParameterizedTest
    @CsvSource({"7, 3, true", "2, 6, true", "7, 3, false", "2, 6, false"})
    void findsSameNeighboursAsExhaustiveSearch(int columnCount, int rowCount, boolean hexagonal) {
        Lattice lattice = new Lattice(columnCount, rowCount, hexagonal);
        IntStream.range(0, lattice.getUnitCount())
                .forEach(unit -> assertThat(lattice.findNeighbours(unit))
                        .isEqualTo(IntStream.range(0, lattice.getUnitCount())
                                .filter(other -> lattice.areNeighbours(other, unit))
                                .toArray()));
    }
}
