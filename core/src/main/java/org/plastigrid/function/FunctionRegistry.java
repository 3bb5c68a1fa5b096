package org.plastigrid.function;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;

/**
 * The standard functions and the plug-ins of one class loader. A failure to load is stored and thrown by each getter, because
 * from a static initializer it would surface as {@link ExceptionInInitializerError}.
 */
final class FunctionRegistry {
    private final List<TransferFunction> customFunctions;
    private final Map<String, TransferFunction> functionsByName;
    private final @Nullable InputException failure;

    private FunctionRegistry(
            List<TransferFunction> customFunctions,
            Map<String, TransferFunction> functionsByName,
            @Nullable InputException failure) {
        this.customFunctions = customFunctions;
        this.functionsByName = functionsByName;
        this.failure = failure;
    }

    static FunctionRegistry load(ClassLoader classLoader) {
        try {
            List<TransferFunction> customFunctions = loadPlugins(classLoader);
            return new FunctionRegistry(customFunctions, indexByName(customFunctions), null);
        } catch (InputException e) {
            return new FunctionRegistry(List.of(), Map.of(), e);
        }
    }

    List<TransferFunction> getCustomFunctions() {
        requireLoaded();
        return customFunctions;
    }

    /** The keys are the names in declaration order, followed by the aliases. */
    Map<String, TransferFunction> getFunctionsByName() {
        requireLoaded();
        return functionsByName;
    }

    private void requireLoaded() {
        if (failure != null) {
            throw failure;
        }
    }

    private static List<TransferFunction> loadPlugins(ClassLoader classLoader) {
        try {
            return ServiceLoader.load(TransferFunction.Provider.class, classLoader).stream()
                    .flatMap(provider -> provider.get().functions().stream())
                    .toList();
        } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
            // Only the user's jar and code run here.
            throw new InputException(
                    "transfer function plug-in",
                    "cannot be loaded: " + e + "; correct its jar, or remove it from the class path",
                    e);
        }
    }

    private static Map<String, TransferFunction> indexByName(List<TransferFunction> customFunctions) {
        List<TransferFunction> functions = new ArrayList<>(StandardFunctions.ALL);
        functions.addAll(List.of(TransferFunctions.SOFTMAX, TransferFunctions.COMPET));
        functions.addAll(customFunctions);
        Map<String, TransferFunction> byName = new LinkedHashMap<>();
        functions.forEach(function -> register(byName, function.name(), function));
        functions.forEach(function -> function.aliases().forEach(alias -> register(byName, alias, function)));
        return Collections.unmodifiableMap(byName);
    }

    private static void register(Map<String, TransferFunction> byName, String name, TransferFunction function) {
        if (byName.put(name.toLowerCase(Locale.ROOT), function) != null) {
            throw new InputException("two transfer functions on the class path are named \"" + name
                    + "\"; rename the function or alias in your plug-in");
        }
    }
}
