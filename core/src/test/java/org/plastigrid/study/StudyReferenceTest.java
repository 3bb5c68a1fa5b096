package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Parameter;

/** Generates the key tables of docs/study.md. {@code mvn test -Dtest=StudyReferenceTest -Drewrite} rewrites them. */
class StudyReferenceTest {
    private static final Path PAGE = Path.of(System.getProperty("plastigrid.root"), "docs", "study.md");
    private static final String GENERATED_MARKER =
            "<!-- Everything below is generated from the parameter declarations. -->\n";

    @Test
    void matchesParameterDeclarations() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page.substring(0, page.indexOf(GENERATED_MARKER)) + GENERATED_MARKER + formatTables();
        if (System.getProperty("rewrite") != null) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected);
    }

    private static String formatTables() {
        List<Parameter<?>> shared = new ArrayList<>(List.of(ModelFamilies.MODEL));
        ModelFamilies.getParameters().stream()
                .filter(parameter -> ModelFamilies.getAll().stream()
                                .filter(family -> family.getParameters().contains(parameter))
                                .count()
                        > 3)
                .forEach(shared::add);
        StringBuilder text = new StringBuilder(formatTable("Keys that most models share", shared));
        for (ModelFamily family : ModelFamilies.getAll()) {
            List<Parameter<?>> familyParameters = new ArrayList<>(family.getParameters());
            familyParameters.removeAll(shared);
            text.append(formatTable("model: " + family.getName(), familyParameters));
            List<String> missingKeys = shared.subList(1, shared.size()).stream()
                    .map(Parameter::getName)
                    .filter(name -> family.getParameters().stream()
                            .noneMatch(candidate -> candidate.getName().equals(name)))
                    .toList();
            if (missingKeys.size() == shared.size() - 1) {
                text.append("\nIt takes none of the shared keys.\n");
            } else if (!missingKeys.isEmpty()) {
                text.append("\nOf the shared keys it does not take `" + String.join("`, `", missingKeys) + "`.\n");
            }
        }
        return text.toString();
    }

    private static String formatTable(String title, List<Parameter<?>> parameters) {
        StringBuilder text =
                new StringBuilder("\n### " + title + "\n\n| key | values | default | meaning |\n|---|---|---|---|\n");
        for (Parameter<?> parameter : parameters) {
            if (!parameter.getName().matches(".*_([2-9]|\\d\\d)")) {
                String condition = parameter.getConditionText().replace("at least 1 layers", "at least N layers");
                text.append("| `%s` | %s | %s | %s%s |\n"
                        .formatted(
                                parameter.getName().replace("_1", "_N"),
                                parameter.getType().description(),
                                parameter.getDefaultText(),
                                parameter.getHelp(),
                                condition.isEmpty() ? "" : " Applies when " + condition + "."));
            }
        }
        return text.toString();
    }
}
