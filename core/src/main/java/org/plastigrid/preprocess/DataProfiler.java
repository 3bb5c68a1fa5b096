package org.plastigrid.preprocess;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.descriptive.Quantile;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Table;
import org.plastigrid.data.Task;
import org.plastigrid.parameter.DataProfile;

/** Finds the properties of a data set on which defaults of preprocessing depend. */
public final class DataProfiler {
    /** Of the 95th percentile to the median. A log-normal target exceeds it from a log standard deviation of 1.4. */
    private static final double SKEWED_RATIO = 10;

    private DataProfiler() {}

    public static DataProfile computeProfile(Dataset dataset) {
        double[] targets = Arrays.copyOf(dataset.getTargets(), dataset.getMainRowCount());
        boolean positive = dataset.getTask() == Task.REGRESSION && ArrayStatistics.findMin(targets) > 0;
        return new DataProfile(findExtremeColumns(dataset.getInputs()), positive, positive && isSkewed(targets));
    }

    /** The names of the numeric columns that have a cell outside their {@link TukeyFences}. */
    public static List<String> findExtremeColumns(Table table) {
        return table.columns().stream()
                .filter(column -> column instanceof Column.Numeric numbers
                        && TukeyFences.of(numbers.values()).excludesAny(numbers.values()))
                .map(Column::name)
                .toList();
    }

    private static boolean isSkewed(double[] targets) {
        double[] quantiles = Quantile.withDefaults().evaluate(targets, 0.5, 0.95);
        return quantiles[1] > SKEWED_RATIO * quantiles[0];
    }
}
