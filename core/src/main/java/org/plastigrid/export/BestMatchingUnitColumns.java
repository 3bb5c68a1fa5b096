package org.plastigrid.export;

import java.util.List;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.Lattice;

/** The CSV cells of each row's best matching unit. Units, and a map's columns and rows, are numbered from 1. */
record BestMatchingUnitColumns(CodebookModel codebook, CodebookModel.BestMatchingUnits matches, int startIndex) {
    static List<String> createHeader(CodebookModel codebook) {
        return codebook.lattice() == null
                ? List.of("unit", "distance")
                : List.of("unit", "distance", "map_column", "map_row");
    }

    void fillCells(String[] cells, int row) {
        int unit = matches.units()[row];
        cells[startIndex] = Integer.toString(unit + 1);
        cells[startIndex + 1] = Float.toString(matches.distances()[row]);
        Lattice lattice = codebook.lattice();
        if (lattice != null) {
            cells[startIndex + 2] = Integer.toString(lattice.getColumn(unit) + 1);
            cells[startIndex + 3] = Integer.toString(lattice.getRow(unit) + 1);
        }
    }
}
