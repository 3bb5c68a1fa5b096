package org.plastigrid.parameter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.plastigrid.input.ValueType;

class ParameterTest {
    @Test
    void copiesEveryPropertyToBuilderWithoutChangingOriginal() {
        Parameter<Integer> original = Parameter.builder("size", ValueType.ofInteger(0), "The size.")
                .neutralAt(0)
                .withDefault(3)
                .withUnsetKeyword("off")
                .withConfigurationCondition("never", _ -> false)
                .withExpansion((value, _) -> List.of(value, 2 * value))
                .withValidator((_, _) -> Optional.of("invalid"))
                .asShorthand(_ -> Optional.empty())
                .withNestedLists()
                .build();

        assertThat(original.toBuilder().build())
                .usingRecursiveComparison()
                .withEqualsForFieldsMatchingRegexes(Object::equals, ".+")
                .isEqualTo(original);
        Parameter<Integer> changed =
                original.toBuilder().withHelp("Another size.").withDefault(5).build();
        assertThat(List.of(changed.getHelp(), changed.getDefaultText())).containsExactly("Another size.", "5");
        assertThat(List.of(original.getHelp(), original.getDefaultText())).containsExactly("The size.", "3");
    }
}
