package org.plastigrid.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the Java source of one generated class. In a template, each {@code $} is replaced by the next value. In a
 * {@link Kernel}, {@code m} is the memory's array and {@code S} the vector species.
 *
 * <p>Sizes and strides, even a step of 1, are fields rather than constants. One loop then serves every shape, and C2
 * neither unrolls nor splits a loop with an unknown step, which is faster for short loops.
 */
final class KernelSourceBuilder {
    private static final String FLOAT_VECTOR = "FloatVector";
    private static final String INT_VECTOR = "IntVector";

    private List<String> lines = new ArrayList<>();
    private int variableCount;

    void addLine(String template, Object... values) {
        lines.add(format(template, values));
    }

    private static String format(String template, Object... values) {
        String[] literals = template.split("\\$", -1);
        if (literals.length != values.length + 1) {
            throw new IllegalArgumentException("template \"" + template + "\" got " + values.length + " values");
        }
        StringBuilder text = new StringBuilder(literals[0]);
        for (int index = 0; index < values.length; index++) {
            text.append(values[index]).append(literals[index + 1]);
        }
        return text.toString();
    }

    /** Writes {@code copyCount} equally long copies of some code, alternating lines so that their latencies overlap. */
    void interleave(int copyCount, IntConsumer copyWriter) {
        List<String> outerLines = lines;
        lines = new ArrayList<>();
        IntStream.range(0, copyCount).forEach(copyWriter);
        int linesPerCopy = lines.size() / copyCount;
        for (int index = 0; index < lines.size(); index++) {
            outerLines.add(lines.get(index % copyCount * linesPerCopy + index / copyCount));
        }
        lines = outerLines;
    }

    /** Opens a loop that runs at least once, with a new counter that starts at 0. */
    void beginLoop(String counter) {
        addLine("int $ = 0;", counter);
        addLine("do {");
    }

    /** Closes a {@code do} loop. {@code end} is an argument or the name of a local variable. */
    void endLoop(String counter, IntArgument step, Object end) {
        addLine("$ += $;", counter, step);
        addLine("} while ($ < $);", counter, end);
    }

    /** Defines a new local variable, and returns its name. So do the other methods that return a string. */
    String define(String type, String template, Object... values) {
        String name = "v" + variableCount++;
        addLine("$ $ = $;", type, name, format(template, values));
        return name;
    }

    String defineFloats(String template, Object... values) {
        return pinClass(FLOAT_VECTOR, define(FLOAT_VECTOR, template, values));
    }

    String defineInts(String template, Object... values) {
        return pinClass(INT_VECTOR, define(INT_VECTOR, template, values));
    }

    String defineZero() {
        return defineFloats("FloatVector.zero(S)");
    }

    String reinterpretAsInts(String floats) {
        return defineInts("$.reinterpretAsInts()", floats);
    }

    /** Defines an index that C2 knows to be small, so that constants added to it become part of the address. */
    String defineIndex(String template, Object... values) {
        return define("int", "($) & 0x3fffffff", format(template, values));
    }

    void assign(String vector, String value) {
        addLine("$ = $;", vector, value);
        pinClass(FLOAT_VECTOR, vector);
    }

    /** Writes {@code sum = left * right + sum}, rounded once. */
    void accumulate(String sum, String left, String right) {
        assign(sum, format("$.fma($, $)", left, right, sum));
    }

    /**
     * Tells C2 a variable's exact class, with a cast that compiles to nothing. Otherwise C2 relies on the type profiles of
     * the Vector API's methods, and if those are immature or polluted, the kernel stays many times slower.
     */
    private String pinClass(String type, String variable) {
        addLine("$ = ($) $Class.cast($);", variable, type, type, variable);
        return variable;
    }

    /** Loads the vector at the index that the template gives. */
    String load(String template, Object... values) {
        return defineFloats("FloatVector.fromArray(S, m, $)", format(template, values));
    }

    /** Loads one float into all lanes. */
    String broadcast(String template, Object... values) {
        return defineFloats("FloatVector.broadcast(S, m[$])", format(template, values));
    }

    String loadOrBroadcast(boolean isScalar, String template, Object... values) {
        return isScalar ? broadcast(template, values) : load(template, values);
    }

    void store(String vector, String index) {
        addLine("$.intoArray(m, $);", vector, index);
    }

    /** Returns how many vectors the code for {@code expressions} computes. */
    static int countVectors(List<Expr> expressions, int inputCount) {
        KernelSourceBuilder code = new KernelSourceBuilder();
        code.evaluate(expressions, Collections.nCopies(inputCount, "input"));
        return code.variableCount;
    }

    /**
     * Writes the code for {@code expressions}, computing common subexpressions once, and returns their variables.
     *
     * @param inputs the variable for each {@link Expr#ofInput}
     */
    List<String> evaluate(List<Expr> expressions, List<String> inputs) {
        Map<Expr, String> variables = new HashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            variables.put(Expr.ofInput(input), inputs.get(input));
        }
        return expressions.stream().map(expr -> evaluate(expr, variables)).toList();
    }

    private String evaluate(Expr expr, Map<Expr, String> variables) {
        String name = variables.get(expr);
        if (name == null) {
            name = writeOperation(expr, variables);
            variables.put(expr, name);
        }
        return name;
    }

    private String writeOperation(Expr expr, Map<Expr, String> variables) {
        List<Expr> arguments = expr.getArguments();
        return switch (expr.getOp()) {
            case INPUT -> throw new IllegalArgumentException("an expression reads " + expr + ", which is not an input");
            case CONSTANT -> defineFloats("FloatVector.broadcast(S, Float.intBitsToFloat($))", formatBits(expr));
            case ADD -> writeCall("%s.add(%s)", arguments, variables);
            case SUBTRACT -> writeCall("%s.sub(%s)", arguments, variables);
            case MULTIPLY -> writeCall("%s.mul(%s)", arguments, variables);
            case DIVIDE -> writeCall("%s.div(%s)", arguments, variables);
            case FMA -> writeCall("%s.fma(%s, %s)", arguments, variables);
            case NEGATE -> writeCall("%s.neg()", arguments, variables);
            case ABS -> writeCall("%s.abs()", arguments, variables);
            case SQRT -> writeCall("%s.lanewise(VectorOperators.SQRT)", arguments, variables);
            case IF_LESS -> writeCall("%4$s.blend(%3$s, %1$s.lt(%2$s))", arguments, variables);
            // Floats of one sign order as their bits do, and an integer minimum is one instruction; a float one is six.
            case CLAMP -> {
                String value = evaluate(arguments.getFirst(), variables);
                String sign = reinterpretAsInts(value) + ".and(0x80000000)";
                String limit = formatBits(arguments.get(1));
                yield writeBitOperations(value, "and(0x7fffffff)", "min(" + limit + ")", "or(" + sign + ")");
            }
            case BITS_TO_EXPONENT ->
                writeBitOperations(evaluate(arguments.getFirst(), variables), "lanewise(VectorOperators.LSHL, 23)");
            case EXPONENT_TO_BITS -> {
                String or = "or(" + evaluate(arguments.get(1), variables) + ".reinterpretAsInts())";
                yield writeBitOperations(
                        evaluate(arguments.getFirst(), variables), "lanewise(VectorOperators.LSHR, 23)", or);
            }
            case EXP -> evaluate(Approximations.exp(arguments.getFirst()), variables);
            case LOG -> evaluate(Approximations.log(arguments.getFirst()), variables);
            case LOGISTIC -> evaluate(Approximations.logistic(arguments.getFirst()), variables);
            case TANH -> evaluate(Approximations.tanh(arguments.getFirst()), variables);
            case SIN -> evaluate(Approximations.sin(arguments.getFirst()), variables);
            case COS -> evaluate(Approximations.cos(arguments.getFirst()), variables);
        };
    }

    private String writeCall(String format, List<Expr> arguments, Map<Expr, String> variables) {
        return defineFloats(format.formatted(arguments.stream()
                .map(argument -> evaluate(argument, variables))
                .toArray()));
    }

    /** Applies a chain of {@code IntVector} calls to the bits of {@code vector}, and reinterprets the result as floats. */
    private String writeBitOperations(String vector, String... calls) {
        String ints = reinterpretAsInts(vector);
        for (String call : calls) {
            ints = defineInts("$.$", ints, call);
        }
        return defineFloats("$.reinterpretAsFloats()", ints);
    }

    private static String formatBits(Expr constant) {
        return "0x" + Integer.toHexString(Float.floatToIntBits(constant.getValue()));
    }

    /** Returns the lines written so far, as the body of a method. */
    String buildMethodBody() {
        return String.join("\n", lines);
    }

    /** Returns a subclass of {@link Kernel} with a field for each argument, whose {@code run} is the lines written. */
    String buildKernelClass(String className, List<IntArgument> arguments) {
        StringBuilder assignments = new StringBuilder();
        StringBuilder cases = new StringBuilder();
        for (int index = 0; index < arguments.size(); index++) {
            assignments.append(format("k.$ = values[$];\n", arguments.get(index), index));
            cases.append(format("case $: $ = value; break;\n", index, arguments.get(index)));
        }
        String fields = arguments.stream().map(IntArgument::toString).collect(Collectors.joining(", "));
        return """
                public final class %1$s extends %2$s {
                private static final VectorSpecies S = FloatVector.SPECIES_PREFERRED;
                private static final Class FloatVectorClass = S.vectorType();
                private static final Class IntVectorClass = IntVector.SPECIES_PREFERRED.vectorType();
                int %3$s;
                protected %2$s newInstance(int[] values) {
                %1$s k = new %1$s();
                %4$sreturn k;
                }
                protected void setField(int index, int value) {
                switch (index) {
                %5$s}
                }
                public void run(float[] m) {
                %6$s
                }
                }
                """.formatted(className, Kernel.class.getName(), fields, assignments, cases, buildMethodBody());
    }
}
