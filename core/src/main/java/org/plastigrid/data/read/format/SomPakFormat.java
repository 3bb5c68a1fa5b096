package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;

/** The data files of SOM_PAK and LVQ_PAK. */
public final class SomPakFormat implements TextFormat {
    @Override
    public List<String> getNames() {
        return List.of("som_pak", "lvq_pak");
    }

    @Override
    public boolean matchesText(ValidatingReader text) throws IOException {
        return SomPakCursor.matchesHead(text);
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        return new SomPakCursor(file);
    }
}
