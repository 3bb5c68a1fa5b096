package org.plastigrid.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.mlp.MlpFamily;
import org.plastigrid.model.perceptron.PerceptronFamily;
import org.plastigrid.study.ChildJvm;

class FunctionRegistryTest {
    @TempDir
    Path directory;

    public static final class DuplicateName implements TransferFunction.Provider {
        @Override
        public List<TransferFunction> functions() {
            return List.of(TransferFunction.of("relu", n -> n, null));
        }
    }

    public static final class InvalidName implements TransferFunction.Provider {
        @Override
        public List<TransferFunction> functions() {
            return List.of(TransferFunction.of("My Function", n -> n, null));
        }
    }

    private void registerProvider(String nestedClassName) throws IOException {
        Path services = Files.createDirectories(directory.resolve("META-INF/services"));
        Files.writeString(
                services.resolve(TransferFunction.Provider.class.getName()),
                FunctionRegistryTest.class.getName() + "$" + nestedClassName);
    }

    @ParameterizedTest
    @CsvSource({"DuplicateName, are named \"relu\"", "InvalidName, not \"My Function\"", "Absent, Absent not found"})
    void reportsInvalidPluginAsInputError(String provider, String expectedMessage) throws IOException {
        registerProvider(provider);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
            FunctionRegistry registry = FunctionRegistry.load(loader);
            assertThatThrownBy(registry::getFunctionsByName)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(expectedMessage);
            assertThatThrownBy(registry::getCustomFunctions).isInstanceOf(InputException.class);
        }
    }

    @Test
    void defersDuplicateNameFromClassInitializationToEveryLookup() throws Exception {
        registerProvider("DuplicateName");
        String classPath = directory + File.pathSeparator + System.getProperty("java.class.path");
        assertThat(ChildJvm.runMain(FunctionRegistryTest.class, false, "-cp", classPath))
                .hasSize(2)
                .allMatch(line -> line.contains("are named \"relu\""));
    }

    /** Initializes the parameters that name transfer functions, and prints the errors of two lookups. */
    public static void main(String[] arguments) {
        List.of(new MlpFamily(), new PerceptronFamily()).forEach(ModelFamily::getParameters);
        for (String name : List.of("tansig", "logsig")) {
            try {
                System.out.println(TransferFunctions.getByName(name).name());
            } catch (InputException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
