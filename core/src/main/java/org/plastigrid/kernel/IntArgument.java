package org.plastigrid.kernel;

/**
 * The handle of one {@code int} field of a generated {@link Kernel}: an offset, a stride or a count. It is a record
 * because the JIT folds the components of a constant record, which reduces a rebinding to one check and one store.
 */
public record IntArgument(KernelSignature signature, String name, int index) {
    /** Returns this argument's position in {@code expected}, or throws if another signature declared it. */
    int getIndexIn(KernelSignature expected) {
        if (signature != expected) {
            throw new IllegalArgumentException(
                    "argument " + name + " of " + signature + " is not declared by this " + expected + " kernel");
        }
        return index;
    }

    /** The field's name in generated source. */
    @Override
    public String toString() {
        return name;
    }
}
