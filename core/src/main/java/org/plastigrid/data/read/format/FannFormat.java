package org.plastigrid.data.read.format;

import java.util.List;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Rejects FANN's training files: the counts of samples, inputs and outputs, then two lines for each sample. */
public final class FannFormat implements TextFormat {
    private static final int COUNT_FIELDS = 3;
    private static final int LINES_EXAMINED = 5;

    @Override
    public boolean matchesText(ValidatingReader text) {
        List<String[]> lines = text.getHead()
                .lines()
                .filter(line -> !line.isBlank())
                .limit(LINES_EXAMINED)
                .map(line -> line.strip().split("\\s+"))
                .toList();
        if (lines.size() < 3 || !String.join(" ", lines.getFirst()).matches("\\d+ \\d{1,6} \\d{1,6}")) {
            return false;
        }
        for (int index = 1; index < lines.size(); index++) {
            if (lines.get(index).length != Integer.parseInt(lines.getFirst()[index % 2 == 1 ? 1 : 2])) {
                return false;
            }
        }
        // With 3 inputs and 3 outputs, only the sample count distinguishes it from a table of three columns.
        return lines.stream().anyMatch(line -> line.length != COUNT_FIELDS)
                || text.getHead().lines().filter(line -> !line.isBlank()).count()
                        == 2 * Double.parseDouble(lines.getFirst()[0]) + 1;
    }

    @Override
    public RowCursor open(DataFile file) {
        throw new InputException(
                file.getLocation() + ":1",
                "is a FANN training file, which is not supported; remove the first line, and put each sample's inputs and its target on one line");
    }
}
