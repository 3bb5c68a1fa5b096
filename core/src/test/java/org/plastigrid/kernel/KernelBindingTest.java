package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.plastigrid.kernel.AccessPattern.SCALAR_PER_STEP;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class KernelBindingTest {
    private static final Variable SOURCE = new Variable("source");
    private static final Variable TARGET = new Variable("target");
    private static final Operand ROWS = new Operand(0, 0);
    private static final Formula COPY = createCopyFormula(SOURCE, TARGET);

    private static Formula createCopyFormula(Variable source, Variable target) {
        return Formula.builder()
                .declare(VECTOR_PER_STEP, source, target)
                .assign(target, source)
                .build();
    }

    private static Kernel bindCopy() {
        return COPY.bind(1, 1, SOURCE.bindTo(ROWS), TARGET.bindTo(ROWS));
    }

    private static void assertRejected(String expectedMessage, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(expectedMessage);
    }

    @Test
    void rejectsUnboundRepeatedAndForeignVariables() {
        assertRejected("target is not bound", () -> COPY.bind(1, 1, SOURCE.bindTo(ROWS)));
        assertRejected("source is bound twice", () -> COPY.bind(1, 1, SOURCE.bindTo(ROWS), SOURCE.bindTo(ROWS)));
        Variable foreign = new Variable("target");
        assertRejected("target is not declared", () -> COPY.bind(1, 1, SOURCE.bindTo(ROWS), foreign.bindTo(ROWS)));
    }

    @Test
    void rejectsInvalidDeclarationsAndAssignments() {
        assertRejected("source is declared twice", () -> createCopyFormula(SOURCE, SOURCE));
        assertRejected("target: it is not declared", () -> Formula.builder().assign(TARGET, Expr.of(0)));
        assertRejected(
                "target: it is read-only",
                () -> Formula.builder().declare(SCALAR_PER_STEP, TARGET).assign(TARGET, Expr.of(0)));
        assertRejected(
                "target is assigned twice",
                () -> Formula.builder()
                        .declare(VECTOR_PER_STEP, TARGET)
                        .assign(TARGET, Expr.of(0))
                        .assign(TARGET, Expr.of(1)));
        assertRejected(
                "source is read, but not declared",
                () -> Formula.builder()
                        .declare(VECTOR_PER_STEP, TARGET)
                        .assign(TARGET, SOURCE.abs())
                        .build());
    }

    @Test
    void rejectsUnboundRepeatedAndForeignArguments() {
        KernelSignature signature = new KernelSignature("Test");
        IntArgument offset = signature.declareInt("offset");
        signature.declareInt("stride");
        IntArgument foreign = new KernelSignature("Other").declareInt("offset");
        assertRejected(
                "stride of Test is not bound",
                () -> signature.newBinder().set(offset, 0).bind(signature, _ -> {}));
        assertRejected(
                "offset of Test is bound twice",
                () -> signature.newBinder().set(offset, 0).set(offset, 0));
        assertRejected(
                "offset of Other is not declared", () -> signature.newBinder().set(foreign, 0));
    }

    @Test
    void rejectsRebindingWithArgumentOfAnotherKernel() {
        Kernel kernel = bindCopy();
        IntArgument foreign = createCopyFormula(TARGET, SOURCE).getOffsetArgument(SOURCE);
        assertRejected("is not declared by this Formula kernel", () -> kernel.rebind(foreign, 0));
        assertRejected("inputOffset of LearningProduct", () -> LearningProduct.rebindInputs(kernel, 0, 0));
    }

    @Test
    void sharesCompiledClassBetweenFormulasOfEqualStructure() {
        Variable x = new Variable("x");
        Variable y = new Variable("y");
        assertThat(createCopyFormula(x, y).bind(1, 1, x.bindTo(ROWS), y.bindTo(ROWS)))
                .hasSameClassAs(bindCopy());
    }

    @Test
    void rebindsWithoutAllocating() {
        Kernel kernel = bindCopy();
        IntArgument sourceOffset = COPY.getOffsetArgument(SOURCE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int rebindCount = 100_000;
        long initialBytes = threads.getCurrentThreadAllocatedBytes();
        for (int offset = 0; offset < rebindCount; offset++) {
            kernel.rebind(sourceOffset, offset);
        }
        // The smallest object has 8 bytes, and class loading may allocate a few once.
        assertThat(threads.getCurrentThreadAllocatedBytes() - initialBytes).isLessThan(rebindCount / 10);
    }
}
