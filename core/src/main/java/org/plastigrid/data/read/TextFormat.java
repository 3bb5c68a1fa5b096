package org.plastigrid.data.read;

import java.io.IOException;

/** A text format with its own syntax. It is not detected if the options describe delimited text. */
public interface TextFormat extends DataFormat {
    /** Inspects {@link ValidatingReader#getHead}, and must not read from {@code text}. */
    boolean matchesText(ValidatingReader text) throws IOException;

    @Override
    default boolean matches(DataFile file) throws IOException {
        return !file.hasExplicitFormat() && matchesText(file.getText());
    }

    @Override
    default Precedence getPrecedence() {
        return Precedence.TEXT_HEADER;
    }
}
