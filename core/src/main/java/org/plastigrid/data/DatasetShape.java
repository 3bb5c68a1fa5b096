package org.plastigrid.data;

/**
 * The task and dimensions of a data set, on which defaults, limits and cost estimates depend.
 *
 * @param classCount 0 unless the task is a classification
 * @param positiveClass the index of the positive class where there are two
 * @param inputCount after categories are encoded
 * @param trainingRowCount in a typical run
 */
public record DatasetShape(
        Task task, int classCount, int positiveClass, int inputCount, int trainingRowCount, InputKind inputKind) {
    /** The types of the input columns. */
    public enum InputKind {
        /** Any columns. */
        TABLE,
        /** Numbers with none missing, which may be a signal's samples. */
        NUMBERS,
        IMAGES;

        public static InputKind of(Table table) {
            if (table.columns().stream().anyMatch(Column.Images.class::isInstance)) {
                return IMAGES;
            }
            return table.columns().stream()
                            .allMatch(column -> column instanceof Column.Numeric numbers && !numbers.hasMissing())
                    ? NUMBERS
                    : TABLE;
        }
    }

    public DatasetShape(Task task, int classCount, int positiveClass, int inputCount, int trainingRowCount) {
        this(task, classCount, positiveClass, inputCount, trainingRowCount, InputKind.TABLE);
    }

    public DatasetShape withInputCount(int count) {
        return new DatasetShape(task, classCount, positiveClass, count, trainingRowCount, inputKind);
    }
}
