package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;

/** Weka's ARFF, and KEEL's variant of it. */
public final class ArffFormat implements TextFormat {
    @Override
    public List<String> getNames() {
        return List.of("arff", "keel");
    }

    @Override
    public boolean matchesText(ValidatingReader text) throws IOException {
        return ArffCursor.matchesHead(text);
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        return new ArffCursor(file.getText());
    }
}
