package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;

/** The sparse format of LIBSVM and SVMlight. */
public final class LibsvmFormat implements TextFormat {
    @Override
    public Precedence getPrecedence() {
        return Precedence.TEXT_ROWS;
    }

    @Override
    public List<String> getNames() {
        return List.of("libsvm");
    }

    @Override
    public boolean matchesText(ValidatingReader text) throws IOException {
        return LibsvmCursor.matchesHead(text);
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        return new LibsvmCursor(file);
    }
}
