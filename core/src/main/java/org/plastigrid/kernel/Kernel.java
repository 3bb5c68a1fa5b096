package org.plastigrid.kernel;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compiled loop, bound to offsets in a {@link KernelMemory}. Subclasses are generated. */
public abstract class Kernel {
    /** Null only in the cached template that bound kernels are created from. */
    private @Nullable KernelSignature signature;

    /** Takes {@link KernelMemory#getArray}, so that each caller keeps a call site that the JIT can devirtualize. */
    public abstract void run(float[] array);

    /** Returns a new instance of the same class, with its fields set to {@code values}. */
    protected abstract Kernel newInstance(int[] values);

    protected abstract void setField(int index, int value);

    final Kernel bind(KernelSignature boundSignature, int[] values) {
        Kernel kernel = newInstance(values);
        kernel.signature = boundSignature;
        return kernel;
    }

    /**
     * Changes one argument, without allocating.
     *
     * @throws IllegalArgumentException if {@code argument} belongs to another formula or kind of kernel
     */
    public final void rebind(IntArgument argument, int value) {
        setField(getFieldIndex(argument), value);
    }

    final int getFieldIndex(IntArgument argument) {
        return argument.getIndexIn(Objects.requireNonNull(signature));
    }

    public static void runAll(Kernel[] kernels, KernelMemory memory) {
        float[] array = memory.getArray();
        for (Kernel kernel : kernels) {
            kernel.run(array);
        }
    }

    public static Kernel[] toArray(List<Kernel> kernels) {
        return kernels.toArray(new Kernel[0]);
    }
}
