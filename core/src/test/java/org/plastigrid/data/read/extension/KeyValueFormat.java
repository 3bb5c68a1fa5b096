package org.plastigrid.data.read.extension;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.TextFormat;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** An example format: the line {@code !keys a b c}, then rows such as {@code b=2 a=1 c=yes}. The last key is the target. */
public final class KeyValueFormat implements TextFormat {
    private static final String DECLARATION = "!keys ";

    @Override
    public List<String> getNames() {
        return List.of("key_value");
    }

    @Override
    public boolean matchesText(ValidatingReader text) {
        return text.getHead().startsWith(DECLARATION);
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        if (!matchesText(file.getText())) {
            throw new InputException(file.getLocation() + ":1", "does not start with \"!keys\"; declare the keys");
        }
        return new Cursor(file.getText());
    }

    private static final class Cursor implements RowCursor {
        private final BufferedReader reader;
        private final String file;
        private final List<String> keys;
        private final Map<String, String> values = new HashMap<>();
        private long lineNumber = 1;

        Cursor(ValidatingReader text) throws IOException {
            reader = new BufferedReader(text);
            file = text.getLocation();
            keys = List.of(reader.readLine().substring(DECLARATION.length()).split(" "));
            SizeLimits.checkColumnCount(keys.size(), getLocation());
        }

        @Override
        public FileSchema getSchema() {
            List<FileSchema.ColumnHeader> columns = new ArrayList<>();
            keys.forEach(key -> columns.add(new FileSchema.ColumnHeader(key, FileSchema.DeclaredType.UNDECLARED)));
            return new FileSchema(
                    "key-value pairs", columns, true, keys.size() - 1, FileSchema.RowStructure.TABLE, List.of());
        }

        @Override
        public boolean next() throws IOException {
            String line = reader.readLine();
            if (line == null) {
                return false;
            }
            lineNumber++;
            values.clear();
            for (String pair : line.split(" ", -1)) {
                String[] keyAndValue = pair.split("=", 2);
                if (keyAndValue.length < 2 || !keys.contains(keyAndValue[0])) {
                    throw new InputException(getLocation(), "\"" + pair + "\" is not KEY=VALUE with a declared key");
                }
                values.put(keyAndValue[0], keyAndValue[1]);
            }
            return true;
        }

        @Override
        public double getNumber(int column) {
            return NumberParser.parse(getText(column));
        }

        @Override
        public String getText(int column) {
            return values.getOrDefault(keys.get(column), "");
        }

        @Override
        public String getLocation() {
            return file + ":" + lineNumber;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
