package org.plastigrid;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import com.tngtech.archunit.library.dependencies.SliceRule;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plastigrid.input.Json;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.study.Replay;

/** The rules between the packages of {@code core} and {@code spark-jobs}. docs/architecture.md explains them. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("bent.jar"))
            .importPackages("org.plastigrid");

    /** A package may use only those before it. */
    private static final List<String> LAYERS = List.of("""
            input kernel function data.read data.read.format data data.load parameter preprocess.features preprocess
            evaluation statistics model model.mlp.network model.mlp.engine model.mlp.optimizer model.mlp
            model.perceptron model.prototype model.rbf model.agent training study analysis export.onnx export export.cod
            spark.io spark.store spark.job spark.replay spark.report.view spark.report spark.report.render
            spark.workflow spark.cli""".split("\\s+"));

    /** A model family, and another that it may use. */
    private static final List<List<String>> FAMILY_DEPENDENCIES = List.of(
            List.of("perceptron", "mlp"),
            List.of("rbf", "mlp"),
            List.of("rbf", "prototype"),
            List.of("agent", "perceptron"));

    private static final Pattern MUTABLE_TYPE = Pattern.compile(
            "java\\.util\\.(concurrent\\..*|\\w*(Hash|Tree|Enum|Linked|Array)(Map|Set|List|Deque)|BitSet|Collections\\$S(ynchronized|etFromMap).*)");

    @Test
    void packagesUseOnlyEarlierLayers() {
        LayeredArchitecture architecture = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String layer : LAYERS) {
            architecture = architecture.layer(layer).definedBy("org.plastigrid." + layer);
        }
        architecture = architecture.whereLayer(LAYERS.getFirst()).mayNotAccessAnyLayer();
        for (int index = 1; index < LAYERS.size(); index++) {
            architecture = architecture
                    .whereLayer(LAYERS.get(index))
                    .mayOnlyAccessLayers(LAYERS.subList(0, index).toArray(String[]::new));
        }
        architecture.ensureAllClassesAreContainedInArchitecture().check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.plastigrid.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void modelFamiliesUseOnlyTheirDeclaredSiblings() {
        SliceRule rule =
                slices().matching("org.plastigrid.model.(*)..").should().notDependOnEachOther();
        for (List<String> pair : FAMILY_DEPENDENCIES) {
            rule = rule.ignoreDependency(
                    resideInAPackage("..model." + pair.getFirst() + ".."),
                    resideInAPackage("..model." + pair.getLast() + ".."));
        }
        rule.check(CLASSES);
    }

    @Test
    void inputFormatsAreReachedOnlyThroughTheService() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..data.read.format")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..data.read.format")
                .check(CLASSES);
    }

    @Test
    void onlyJobAndIoUseSpark() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..spark.job", "..spark.io")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "scala..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("..spark.job")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.apache\\.spark\\..*SparkContext")
                .check(CLASSES);
    }

    @Test
    void reportTrainsNothing() {
        noClasses()
                .that()
                .resideInAPackage("..spark.report..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..spark.job", "org.plastigrid.training")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Runner|\\w*Trainer|ReplayScheduler|PreprocessingFitter)")
                .orShould()
                .accessTargetWhere(describe(
                        "it starts a replay",
                        access -> access.getTargetOwner().isEquivalentTo(Replay.class)
                                && access.getTarget()
                                        .resolveMember()
                                        .orElseThrow()
                                        .getModifiers()
                                        .contains(JavaModifier.STATIC)))
                .check(CLASSES);
    }

    @Test
    void onlyCliParsesArguments() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..spark.cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void reportAndChunkingDoNotDependOnTheProcessor() {
        noClasses()
                .that()
                .haveNameMatching(".*\\.spark\\.((report|replay)\\..*|job\\.(Chunker|PendingRuns).*)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(CpuFeatures.class)
                .check(CLASSES);
    }

    @Test
    void coreStartsNoThreads() {
        Set<String> forkingMethods =
                Set.of("parallel", "parallelStream", "parallelSort", "parallelSetAll", "mapConcurrent");
        noClasses()
                .that()
                .resideOutsideOfPackage("org.plastigrid.spark..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.util\\.concurrent\\.(.*Executor.*|ForkJoin.*|CompletableFuture)|java\\.lang\\.Thread\\$Builder.*")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .callMethodWhere(describe("it forks", call -> forkingMethods.contains(call.getName())))
                .check(CLASSES);
    }

    /** Vector code exists only as generated source text, which bytecode rules cannot see. */
    @Test
    void onlyKernelGeneratesAndCompilesVectorCode() throws IOException {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.plastigrid.kernel")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.codehaus..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.Kernel(SourceBuilder|Compiler)")
                .check(CLASSES);
        Pattern vectorApi = Pattern.compile("jdk\\.incubator\\.vector\\.[A-Z*]|(Float|Double)Vector\\.");
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("core", "spark-jobs")) {
            try (Stream<Path> paths =
                    Files.walk(Path.of(System.getProperty("plastigrid.root"), module, "src/main/java"))) {
                for (Path path : paths.filter(Files::isRegularFile).toList()) {
                    if (vectorApi.matcher(Files.readString(path)).find()) {
                        sources.add(path);
                    }
                }
            }
        }
        assertThat(sources).isNotEmpty().allMatch(path -> path.getParent().endsWith("org/plastigrid/kernel"));
    }

    /**
     * A final field can still refer to a mutable collection, so this inspects each field's value. Compiled kernels are
     * cached for the JVM, and in local mode tasks look up the driver's objects instead of copying them.
     */
    @Test
    void confinesStaticMutableState() {
        List<String> mutableFields = CLASSES.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC)
                        && !field.getModifiers().contains(JavaModifier.SYNTHETIC))
                .filter(ArchitectureTest::isMutable)
                .map(JavaField::getFullName)
                .toList();
        assertThat(mutableFields)
                .isNotEmpty()
                .allMatch(name -> name.matches(".*\\.(KernelRuntime|DriverReference)\\.\\w+"));
    }

    private static boolean isMutable(JavaField javaField) {
        try {
            Field field = javaField.reflect();
            field.setAccessible(true);
            return !javaField.getModifiers().contains(JavaModifier.FINAL)
                    || MUTABLE_TYPE
                            .matcher(field.get(null).getClass().getName())
                            .matches();
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void noTextDerivesFromAJavaIdentifier() {
        noClasses()
                .should()
                .accessTargetWhere(
                        describe("it converts between an identifier and text", ArchitectureTest::convertsIdentifier))
                .check(CLASSES);
        noClasses()
                .that()
                .doNotBelongToAnyOf(Json.class)
                .should()
                .callConstructorWhere(describe(
                        "it creates a Gson",
                        call -> call.getTargetOwner().getName().matches("com\\.google\\.gson\\.Gson(Builder)?")))
                .check(CLASSES);
    }

    private static boolean convertsIdentifier(JavaAccess<?> access) {
        var owner = access.getTargetOwner();
        boolean isGeneratedByCompiler =
                access.getOriginOwner().isEnum() && access.getOrigin().getName().equals("valueOf");
        return owner.isAssignableTo(Enum.class)
                        && !isGeneratedByCompiler
                        && Set.of("name", "valueOf", "toString").contains(access.getName())
                || owner.isEquivalentTo(Class.class) && access.getName().equals("getSimpleName")
                || owner.getName().startsWith("java.lang.reflect.")
                        && access.getName().equals("getName");
    }
}
