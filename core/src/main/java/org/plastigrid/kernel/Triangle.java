package org.plastigrid.kernel;

import java.util.Arrays;

/** The lower triangle of a symmetric matrix, in double precision. A row's elements past the diagonal are undefined. */
public final class Triangle {
    /** Updates a block of the matrix, whose sums stay in registers. Only generated code implements it. */
    public interface Tile {
        void run(double[][] vectors, int vectorCount, double[][] rows, int row, int column, double sign);
    }

    private static final String DOUBLE_VECTOR = "DoubleVector";
    private static final int DOUBLES_PER_VECTOR = CpuFeatures.LANE_COUNT / 2;
    private static final int TILE_VECTOR_COUNT = 2;
    private static final int TILE_ROW_COUNT = 4;
    private static final int TILE_COLUMN_COUNT = TILE_VECTOR_COUNT * DOUBLES_PER_VECTOR;

    private final Tile tile = KernelRuntime.getCompiled(Tile.class, Tile.class, "Triangle", Triangle::buildTileClass);
    private final int order;
    private final double[][] rows;

    public Triangle(int order) {
        this.order = order;
        rows = new double[order + TILE_ROW_COUNT][];
        Arrays.setAll(rows, row -> new double[row + TILE_ROW_COUNT + TILE_COLUMN_COUNT]);
    }

    public double[] getRow(int row) {
        return rows[row];
    }

    /** Allocates vectors with the padding that {@link #addOuterProducts} requires. */
    public double[][] allocateVectors(int vectorCount) {
        return new double[vectorCount][order + TILE_COLUMN_COUNT + TILE_ROW_COUNT];
    }

    /**
     * Adds sign * v v' for the first {@code vectorCount} vectors, at least one, to the rows and columns from {@code from}
     * on. Each sum is one chain in the order of the vectors, so its bits do not depend on the tiling.
     */
    public void addOuterProducts(double[][] vectors, int vectorCount, int from, double sign) {
        for (int row = from; row < order; row += TILE_ROW_COUNT) {
            for (int column = from; column < row + TILE_ROW_COUNT; column += TILE_COLUMN_COUNT) {
                tile.run(vectors, vectorCount, rows, row, column, sign);
            }
        }
    }

    private static String buildTileClass(String className) {
        KernelSourceBuilder code = new KernelSourceBuilder();
        String[][] sums = new String[TILE_ROW_COUNT][TILE_VECTOR_COUNT];
        for (String[] rowSums : sums) {
            Arrays.setAll(rowSums, _ -> code.define(DOUBLE_VECTOR, "DoubleVector.zero(S)"));
        }
        code.beginLoop("k");
        String vector = code.define("double[]", "vectors[k]");
        String[] rights = new String[TILE_VECTOR_COUNT];
        for (int r = 0; r < TILE_ROW_COUNT; r++) {
            String left = code.define(DOUBLE_VECTOR, "DoubleVector.broadcast(S, $[row + $])", vector, r);
            for (int c = 0; c < TILE_VECTOR_COUNT; c++) {
                if (r == 0) {
                    rights[c] = code.define(
                            DOUBLE_VECTOR, "DoubleVector.fromArray(S, $, column + $)", vector, c * DOUBLES_PER_VECTOR);
                }
                code.addLine("$ = $.fma($, $);", sums[r][c], left, rights[c], sums[r][c]);
            }
        }
        code.addLine("} while (++k < vectorCount);");
        String factor = code.define(DOUBLE_VECTOR, "DoubleVector.broadcast(S, sign)");
        for (int r = 0; r < TILE_ROW_COUNT; r++) {
            for (int c = 0; c < TILE_VECTOR_COUNT; c++) {
                String address = "rows[row + " + r + "], column + " + c * DOUBLES_PER_VECTOR;
                code.addLine(
                        "$.fma($, DoubleVector.fromArray(S, $)).intoArray($);", sums[r][c], factor, address, address);
            }
        }
        return """
                public final class %s implements %s {
                private static final VectorSpecies S = DoubleVector.SPECIES_PREFERRED;
                public void run(double[][] vectors, int vectorCount, double[][] rows, int row, int column, double sign) {
                %s
                }
                }
                """.formatted(className, Tile.class.getCanonicalName(), code.buildMethodBody());
    }
}
