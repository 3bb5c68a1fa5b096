package org.plastigrid.data.read.format;

import java.io.IOException;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.RowCursor;

/** A directory of images, or one image. */
public final class ImageFormat implements DataFormat {
    @Override
    public Precedence getPrecedence() {
        return Precedence.FILE_NAME;
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return file.getOptions().format().isEmpty() && new ImageDirectoryCursor(file).isImageData();
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        return new ImageDirectoryCursor(file);
    }
}
