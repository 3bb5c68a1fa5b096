package org.plastigrid.preprocess;

import java.util.List;
import org.plastigrid.data.Column;
import org.plastigrid.data.Matrix;

/** Encodes one column of a table as one or more model inputs. */
public sealed interface ColumnEncoding permits NumberEncoding, CategoryEncoding {
    /** The column's name. */
    String column();

    /** The names of the encoded inputs. */
    List<String> getInputNames();

    /** The number of encoded inputs. */
    int getWidth();

    /**
     * Writes the inputs for {@code rows} of {@code source} into the zero-filled {@code destination}, from column
     * {@code offset}.
     */
    void encodeRows(Column source, int[] rows, Matrix destination, int offset);
}
