package org.plastigrid.data.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.Source;

class FileSchemaTest {
    @TempDir
    Path directory;

    private static ReadOptions parseOptions(String keys) {
        return ReadOptions.from(ConfigNode.parse("{" + keys + "}", "test"));
    }

    /** In {@code lines}, a slash is a line break and a tilde is a tab. Returns the schema after the last row. */
    private FileSchema readSchema(String lines, String keys) throws IOException {
        Path file = Files.writeString(
                directory.resolve("t"), lines.replace('/', '\n').replace('~', '\t'));
        try (RowCursor cursor = DataFormats.open(Source.of(file), parseOptions(keys))) {
            while (cursor.next()) {
                cursor.getNumber(0);
            }
            return cursor.getSchema();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '&', quoteCharacter = '`', textBlock = """
            a,b/1.5,p/2,q       & ``                & ``
            1.5,p/2,q/3,p       & ``                & delimiter: comma, header: false
            a;b/1,5;p/2;q       & ``                & delimiter: semicolon, decimal: comma
            a,b/"1,5",p/2,q     & ``                & delimiter: comma, decimal: comma
            a~b/1.5~p/2~q       & ``                & delimiter: tab
            1 2/3 4/5 7         & ``                & delimiter: space, header: false
            a|b/1|p/2|q         & ``                & delimiter: "|"
            a;1;2;3/b;p;q;p     & transpose: true   & delimiter: semicolon
            1 1:2 2:3/0 1:4 2:5 & ``                & ``
            """)
    void detectsOptionsThatTheDescriptionAlsoRecords(String lines, String keys, String expectedKeys)
            throws IOException {
        FileSchema schema = readSchema(lines, keys);

        assertThat(schema.detectedOptions()).isEqualTo(parseOptions(expectedKeys));
        assertThat(TextDialect.parseOptions(schema.description())).isEqualTo(schema.detectedOptions());
    }

    @Test
    void detectsDecimalCommaAfterTheSampledRows() throws IOException {
        assertThat(readSchema("a;c/" + "1;p/2;q/".repeat(200) + "4,5;p", "")
                        .detectedOptions()
                        .toMap())
                .isEqualTo(Map.of("delimiter", ";", "decimal", "comma"));
    }

    /** Result directories store these descriptions. */
    @ParameterizedTest
    @CsvSource(delimiter = '&', quoteCharacter = '`', textBlock = """
            text separated by tabs, with no header                             & delimiter: tab, header: false
            text separated by semicolons, with decimal commas, with a header   & delimiter: semicolon, decimal: comma
            text separated by semicolons, with a header, with decimal commas   & delimiter: semicolon, decimal: comma
            12 part files of text separated by "|", with a header              & delimiter: "|"
            the xlsx sheet "text separated by tabs", with no header            & ``
            """)
    void parsesStoredDescription(String description, String expectedKeys) {
        assertThat(TextDialect.parseOptions(description)).isEqualTo(parseOptions(expectedKeys));
    }

    @Test
    void namesSparseColumnsByIndex() throws IOException {
        assertThat(readSchema("1 1:2 3:3/0 2:4", "").getColumnNames())
                .filteredOn(FileSchema::isSparseColumnName)
                .containsExactly("feature_1", "feature_2", "feature_3");
    }
}
