package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.plastigrid.data.SampleData;
import org.plastigrid.study.ChildJvm;

class KernelRuntimeTest {
    private static final Pattern DIRECTIVE = Pattern.compile("matching: org/plastigrid/generated/");

    @Test
    void launcherHasTheSameKernelOptions() throws IOException {
        assertThat(Files.readAllLines(SampleData.ROOT.resolve("conf/jvm.options")))
                .filteredOn(line -> line.matches("-XX:(CompileCommand|Tier4).*|-Djdk\\.incubator.*"))
                .containsExactlyInAnyOrderElementsOf(KernelRuntime.JVM_OPTIONS);
    }

    @Test
    void installsDirectiveOnceAtFirstCompilationAndNotAtClassLoading() throws Exception {
        assertThat(ChildJvm.runMain(KernelRuntimeTest.class, false)).containsExactly("0", "1", "1");
    }

    @Test
    void buildsCachedFormulaOnce() {
        record Key(int value) {}
        Variable target = new Variable("target");
        Formula first = KernelRuntime.getFormula(new Key(1), () -> Formula.ofConstant(target, 1));
        assertThat(KernelRuntime.getFormula(new Key(1), () -> Formula.ofConstant(target, 1)))
                .isSameAs(first);
        assertThat(KernelRuntime.getFormula(new Key(2), () -> Formula.ofConstant(target, 2)))
                .isNotSameAs(first);
    }

    /** Prints the directive count after loading the classes, and after each of two compilations. */
    public static void main(String[] arguments) throws ClassNotFoundException, JMException {
        for (Class<?> type : List.of(
                KernelRuntime.class,
                KernelCompiler.class,
                KernelMemory.class,
                CpuFeatures.class,
                Product.class,
                LearningProduct.class,
                Triangle.class,
                NearestPrototypeSearch.class)) {
            Class.forName(type.getName());
        }
        System.out.println(countDirectives());
        Variable target = new Variable("target");
        for (int constant = 0; constant < 2; constant++) {
            Formula.ofConstant(target, constant).bind(1, 1, target.bindTo(new Operand(0, 0)));
            System.out.println(countDirectives());
        }
    }

    private static long countDirectives() throws JMException {
        Object directives = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "compilerDirectivesPrint",
                        null,
                        null);
        return DIRECTIVE.matcher(directives.toString()).results().count();
    }
}
