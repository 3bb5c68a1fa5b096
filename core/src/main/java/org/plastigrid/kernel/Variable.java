package org.plastigrid.kernel;

/**
 * The handle of an operand of a {@link Formula}. It is used in the formula's expressions, and again to bind the operand to
 * memory. Variables are compared by identity, and several formulas may declare the same one.
 */
public final class Variable extends Expr {
    /** A variable and the rows that it stands for in one kernel. */
    public record Binding(Variable variable, Operand operand) {}

    private final String name;

    /** @param name shown in error messages */
    public Variable(String name) {
        super(name);
        this.name = name;
    }

    public Binding bindTo(Operand operand) {
        return new Binding(this, operand);
    }

    @Override
    public String toString() {
        return name;
    }
}
