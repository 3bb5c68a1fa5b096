package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;

/** The {@code .ts} format of the UCR and UEA time series archives, sktime and aeon. */
public final class TsFormat implements TextFormat {
    private static final Pattern DECLARATION = Pattern.compile(
            "(?i)@(problemName|timeStamps|missing|univariate|dimensions?|equalLength|seriesLength|classLabel|targetLabel)\\s.*");

    @Override
    public List<String> getNames() {
        return List.of("ts");
    }

    /** Matches even if {@code delimiter} or {@code header} is set: delimited text would join the last value and the label. */
    @Override
    public boolean matches(DataFile file) throws IOException {
        return matchesText(file.getText());
    }

    @Override
    public boolean matchesText(ValidatingReader text) {
        return text.getHead()
                .lines()
                .map(String::strip)
                .filter(line -> !TsCursor.isBlankOrComment(line))
                .limit(1)
                .anyMatch(DECLARATION.asMatchPredicate());
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        return new TsCursor(file.getText());
    }
}
