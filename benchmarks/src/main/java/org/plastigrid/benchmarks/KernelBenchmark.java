package org.plastigrid.benchmarks;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.LearningProduct;
import org.plastigrid.kernel.MatrixView;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Product;
import org.plastigrid.kernel.UpdateRule;
import org.plastigrid.kernel.Variable;

/**
 * Each kind of kernel on 64 inputs and 64 units: a product of 32 rows, one online training step, and a transfer
 * function over 32 rows.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class KernelBenchmark {
    private static final int SIZE = 64;
    private static final int ROW_COUNT = 32;

    @Param({"product", "learning", "tansig", "logsig", "poslin", "gelu"})
    public String kernel = "";

    private final KernelMemory memory = KernelMemory.createAligned();
    private Kernel[] kernels = {};

    private record SgdRule() implements UpdateRule {
        @Override
        public int getStateCount() {
            return 1;
        }

        @Override
        public int getCoefficientCount() {
            return 0;
        }

        @Override
        public List<Expr> computeNextStates(
                List<Expr> states, Expr input, Expr delta, List<Expr> coefficients, boolean bias) {
            return List.of(input.times(delta).plus(states.getFirst()));
        }
    }

    public static void main(String[] arguments) throws RunnerException {
        new Runner(new OptionsBuilder().include(KernelBenchmark.class.getName()).build()).run();
    }

    @Setup
    public void bindKernels() {
        Operand inputs = allocateRows(ROW_COUNT);
        Operand weights = allocateRows(SIZE);
        Operand biases = new Operand(allocateRows(1).offset(), 0);
        Operand results = allocateRows(ROW_COUNT);
        int rowCount = kernel.equals("learning") ? 1 : ROW_COUNT;
        Product product = new Product(
                rowCount, SIZE / LANE_COUNT, SIZE, MatrixView.of(inputs, 1), true, MatrixView.of(weights, LANE_COUNT));
        kernels = Kernel.toArray(
                switch (kernel) {
                    case "product" -> product.bindAdd(biases, results);
                    case "learning" ->
                        new LearningProduct(product, allocateRows(1), allocateRows(1), new SgdRule(), 0, biases)
                                .bindAdd(biases, results);
                    default -> List.of(bindTransferFunction(inputs, results));
                });
    }

    private Kernel bindTransferFunction(Operand inputs, Operand results) {
        Variable output = new Variable("output");
        Variable netInput = new Variable("netInput");
        return Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, output, netInput)
                .assign(output, TransferFunctions.getByName(kernel).value().apply(netInput))
                .build()
                .bind(ROW_COUNT, SIZE / LANE_COUNT, output.bindTo(results), netInput.bindTo(inputs));
    }

    private Operand allocateRows(int rowCount) {
        return new Operand(memory.allocate(rowCount * SIZE), SIZE);
    }

    @Benchmark
    public void runKernels() {
        Kernel.runAll(kernels, memory);
    }
}
