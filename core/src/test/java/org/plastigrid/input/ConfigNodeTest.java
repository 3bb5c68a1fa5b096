package org.plastigrid.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigNodeTest {
    @Test
    void buildsNestedNodesFromMapWithoutParsing() {
        ConfigNode data = ConfigNode.ofMap(
                Map.of("header", false, "sheet", "[a]: #b", "missing_values", Map.of("age", List.of(-1, "null"))),
                "--set",
                "data");

        assertThat(data.find("header").orElseThrow().parseAs(ValueType.ofBoolean()))
                .isFalse();
        assertThat(data.find("sheet").orElseThrow().getText()).isEqualTo("[a]: #b");
        ConfigNode tokens =
                data.find("missing_values").orElseThrow().find("age").orElseThrow();
        assertThat(tokens.getItems()).extracting(ConfigNode::getText).containsExactly("-1", "null");
        assertThatThrownBy(tokens::getText).hasMessage("--set: data.missing_values.age takes a single value");
    }

    @Test
    void parsesValueOfOneKey() {
        assertThat(ConfigNode.parseValue("[1, b]", "--set", "data.ignore").getItems())
                .extracting(ConfigNode::getText)
                .containsExactly("1", "b");
        assertThatThrownBy(
                        () -> ConfigNode.parseValue("", "--set", "data.target").getText())
                .hasMessageStartingWith("--set: data.target has no value");
        assertThatThrownBy(() -> ConfigNode.parseValue("[1", "--set", "data.ignore"))
                .hasMessageStartingWith("--set: not valid YAML");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.csv",
                "null",
                "~",
                "it's #1: [a]",
                "\"\\",
                "p\nseeds: 0",
                "\u001b[0m",
                " größe ",
                "a\u2028b\u00a0",
                "\ufffe\u0085"
            })
    void quotedTextParsesToItselfOnOneLine(String text) {
        for (String value : List.of(text, text.repeat(100))) {
            String scalar = YamlScalars.quote(value);

            assertThat(scalar).doesNotContain("\n");
            assertThat(ConfigNode.parse("key: " + scalar, "s.yaml")
                            .find("key")
                            .orElseThrow()
                            .getText())
                    .isEqualTo(value);
        }
    }
}
