package org.plastigrid.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.plastigrid.data.read.ReadOptions;

/**
 * How a data set was read, for {@code plan} and the manifest. Counts are of the main file, before any row is dropped.
 *
 * @param format the description of the file format, which completes "read as ..."
 * @param detectedOptions the detected options in which the file differs from a plain CSV with a header
 * @param inputCount input columns, before encoding
 * @param missingCellCount among the inputs
 * @param classCounts row counts by label, in the order of the classes; empty unless the task is a classification
 * @param usedRowCount the rows that remain after dropping
 * @param testRowCount the rows used from {@code data.test}
 * @param columnSummaries how each field of the schema was read, as in "numbers from 1 to 10, 16 missing"
 * @param notes warnings, such as which columns were excluded; {@code run} prints them too
 */
public record DatasetMetadata(
        String name,
        Task task,
        String format,
        ReadOptions detectedOptions,
        int rowCount,
        int inputCount,
        long missingCellCount,
        Map<String, Integer> classCounts,
        int usedRowCount,
        int testRowCount,
        Schema schema,
        List<String> columnSummaries,
        List<String> notes) {

    private static final int MAX_LISTED_COLUMNS = 60;
    private static final int MAX_LISTED_CLASSES = 30;
    private static final int MAX_NAME_WIDTH = 32;

    /** See {@link Dataset#createGenerated}. */
    private boolean isGenerated() {
        return schema.fields().isEmpty();
    }

    /** The data set in one line. */
    public String formatSummary() {
        if (isGenerated()) {
            return name + ": each run generates its own, so there is no data to read";
        }
        StringBuilder line = new StringBuilder(name + ": " + task.getKey() + ", " + rowCount + " rows");
        line.append(usedRowCount == rowCount ? "" : " (" + usedRowCount + " used)");
        line.append(testRowCount == 0 ? "" : " and " + testRowCount + " test rows");
        line.append(", ").append(inputCount).append(inputCount == 1 ? " input" : " inputs");
        line.append(
                missingCellCount == 0
                        ? ""
                        : ", " + missingCellCount + " missing cell" + (missingCellCount == 1 ? "" : "s"));
        return line.toString();
    }

    /** The output of {@code plan} for the data: the summary, the format, the classes, the columns and the notes. */
    public List<String> formatLines() {
        if (isGenerated()) {
            return List.of(formatSummary());
        }
        List<String> lines = new ArrayList<>(List.of(formatSummary(), "  read as " + format));
        if (!classCounts.isEmpty()) {
            lines.add(classCounts.entrySet().stream()
                    .limit(MAX_LISTED_CLASSES)
                    .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                    .collect(Collectors.joining(
                            ", ", "  classes: ", classCounts.size() > MAX_LISTED_CLASSES ? ", ..." : "")));
        }
        lines.addAll(formatColumnLines());
        notes.forEach(note -> lines.add("  note: " + note));
        lines.replaceAll(DisplayFormats::replaceUnprintable);
        return List.copyOf(lines);
    }

    /** One line for each column. In a wide table, consecutive columns of one role and type are collapsed. */
    private List<String> formatColumnLines() {
        List<Schema.Field> fields = schema.fields();
        int width =
                fields.stream().mapToInt(field -> field.name().length()).max().orElse(1);
        String lineFormat = "  %4d  %-" + Math.max(1, Math.min(width, MAX_NAME_WIDTH)) + "s  %-6s  %s";
        List<String> lines = new ArrayList<>();
        int first = 0;
        while (first < fields.size()) {
            Schema.Field field = fields.get(first);
            lines.add(String.format(
                    Locale.ROOT,
                    lineFormat,
                    first + 1,
                    field.name(),
                    field.role().getKey(),
                    columnSummaries.get(first)));
            int end = first + 1;
            while (fields.size() > MAX_LISTED_COLUMNS
                    && end < fields.size()
                    && fields.get(end).role() == field.role()
                    && fields.get(end).categorical() == field.categorical()) {
                end++;
            }
            if (end - first > 3) {
                lines.add("        ... and " + (end - first - 2) + " more of this kind");
                first = end - 1;
            } else {
                first++;
            }
        }
        return lines;
    }
}
