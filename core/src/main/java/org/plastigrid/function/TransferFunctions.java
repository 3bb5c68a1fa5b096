package org.plastigrid.function;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.plastigrid.input.InputException;
import org.plastigrid.input.ValueType;
import org.plastigrid.kernel.Expr;

/**
 * Every transfer function that a study can name: the standard ones, and the plug-ins on the class path. Plug-ins are loaded
 * at the first lookup. If one is invalid, every lookup throws an {@link InputException}.
 */
public final class TransferFunctions {
    /** Its expression is the identity, because the layer normalises all its units together afterwards. */
    public static final TransferFunction SOFTMAX =
            TransferFunction.of("softmax", n -> n, (n, a) -> Expr.of(1)).range(0, 1);

    /** 1 at the layer's largest net input. It has no gradient; competitive models find their winner by distance. */
    static final TransferFunction COMPET =
            TransferFunction.of("compet", n -> n, null).range(0, 1);

    private TransferFunctions() {}

    /** Initialized on first use. */
    private static final class Holder {
        static final FunctionRegistry REGISTRY =
                FunctionRegistry.load(Thread.currentThread().getContextClassLoader());
    }

    public static List<TransferFunction> getAll() {
        return Holder.REGISTRY.getFunctionsByName().values().stream().distinct().toList();
    }

    /** Returns the function with the lower-case name or alias {@code name}. */
    public static TransferFunction getByName(String name) {
        TransferFunction function = Holder.REGISTRY.getFunctionsByName().get(name);
        if (function == null) {
            throw new InputException(
                    "the transfer function \"" + name + "\" is not on the class path; add the jar that defines it");
        }
        return function;
    }

    /** Returns the definitions of the plug-ins that {@code values} name, which can change while their names do not. */
    public static String getCustomDefinitions(Collection<Object> values) {
        return Holder.REGISTRY.getCustomFunctions().stream()
                .filter(function -> values.contains(function.name()))
                .map(TransferFunction::getDefinition)
                .sorted()
                .collect(Collectors.joining());
    }

    /** Returns the type that parses a name or alias as the function's name, and each of {@code keywords} as itself. */
    public static ValueType<String> createValueType(String... keywords) {
        String description = "a transfer function" + (keywords.length == 0 ? "" : " or " + String.join(", ", keywords));
        // Parameters call this in static initializers, so only the parser may use the registry.
        return new ValueType<>(String.class, description, node -> {
            Map<String, TransferFunction> functions = Holder.REGISTRY.getFunctionsByName();
            List<String> choices = new ArrayList<>(List.of(keywords));
            choices.addAll(functions.keySet());
            String choice = ValueType.ofChoice("transfer function", choices).parse(node);
            TransferFunction function = functions.get(choice);
            return function == null ? choice : function.name();
        });
    }
}
