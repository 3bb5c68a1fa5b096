package org.plastigrid.spark.replay;

/** A reason why learning curves or predictions were not replayed. */
public sealed interface Omission {
    /** This release would not reproduce the stored runs, so nothing was replayed. */
    record ArithmeticVersionMismatch() implements Omission {}

    /** No seed of the best configuration has a score in every fold. */
    record NoCompleteSeed() implements Omission {}

    /**
     * The budget was too small.
     *
     * @param budgetSeconds the data set's part of the budget
     * @param runSeconds the estimated cost of one run of the best configuration
     * @param curveCount how many learning curves the budget allowed
     * @param configurationCount how many configurations' predictions it allowed
     */
    record BudgetExceeded(double budgetSeconds, double runSeconds, int curveCount, int configurationCount)
            implements Omission {}

    /** The heap could hold only {@code curveCount} of the runs whose learning curves the budget allowed. */
    record HeapExceeded(int curveCount) implements Omission {}
}
