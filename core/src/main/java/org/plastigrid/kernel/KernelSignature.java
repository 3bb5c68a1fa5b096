package org.plastigrid.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The arguments of one kind of kernel. Its owner declares them all during its own initialization, and then uses the same
 * handles to write the source and to bind values.
 */
final class KernelSignature {
    private final String name;
    private final List<IntArgument> arguments = new ArrayList<>();

    /** @param name the prefix of the generated classes' names, which profilers show */
    KernelSignature(String name) {
        this.name = name;
    }

    IntArgument declareInt(String argumentName) {
        IntArgument argument = new IntArgument(this, argumentName, arguments.size());
        arguments.add(argument);
        return argument;
    }

    Binder newBinder() {
        return new Binder();
    }

    @Override
    public String toString() {
        return name;
    }

    /** Collects a value for every argument. */
    final class Binder {
        private final int[] values = new int[arguments.size()];
        private final boolean[] isBound = new boolean[values.length];

        private Binder() {}

        Binder set(IntArgument argument, int value) {
            int index = argument.getIndexIn(KernelSignature.this);
            if (isBound[index]) {
                throw new IllegalArgumentException("argument " + argument + " of " + name + " is bound twice");
            }
            isBound[index] = true;
            values[index] = value;
            return this;
        }

        /**
         * Returns a kernel with the collected values.
         *
         * @param key equal for kernels with equal source, which are compiled only once
         * @param writer writes the body of {@link Kernel#run}; called only if {@code key} is new
         */
        Kernel bind(Object key, Consumer<KernelSourceBuilder> writer) {
            for (int index = 0; index < values.length; index++) {
                if (!isBound[index]) {
                    throw new IllegalArgumentException(
                            "argument " + arguments.get(index) + " of " + name + " is not bound");
                }
            }
            Kernel template = KernelRuntime.getCompiled(key, Kernel.class, name, className -> {
                KernelSourceBuilder code = new KernelSourceBuilder();
                writer.accept(code);
                return code.buildKernelClass(className, arguments);
            });
            return template.bind(KernelSignature.this, values);
        }
    }
}
