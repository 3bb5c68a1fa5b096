package org.plastigrid.spark.report.render;

import com.google.gson.Gson;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.annotations.SerializedName;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.input.Json;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.report.view.ReportTable;

/** The JSON that {@code page.js} and {@code table.js} read. */
final class PageJson {
    private static final MathContext PRECISION = new MathContext(8);
    private static final JsonSerializer<Double> ROUNDING_SERIALIZER = (number, _, _) -> Double.isFinite(number)
            ? new JsonPrimitive(new BigDecimal(number, PRECISION).stripTrailingZeros())
            : JsonNull.INSTANCE;
    // Gson escapes < and &, so no text can close the script element that holds the JSON.
    private static final Gson GSON = Json.createBuilder()
            .registerTypeAdapter(double.class, ROUNDING_SERIALIZER)
            .registerTypeAdapter(Double.class, ROUNDING_SERIALIZER)
            .serializeNulls()
            .create();

    private record RootJson(
            @SerializedName("title") String title,
            @SerializedName("study") String studyText,
            @SerializedName("sheets") List<TabJson> tabs) {}

    private record TabJson(
            @SerializedName("name") String name,
            @SerializedName("about") String description,
            @SerializedName("findings") List<FindingJson> findings,
            @SerializedName("chapters") List<SectionJson> sections) {}

    private record FindingJson(
            @SerializedName("headline") String headline,
            @SerializedName("detail") String detail,
            @SerializedName("caution") boolean isWarning) {}

    private record SectionJson(
            @SerializedName("title") String title,
            @SerializedName("parts") List<ElementJson> elements) {}

    /** {@code data} is the argument of the JavaScript function that {@code kind} selects. */
    private record ElementJson(
            @SerializedName("kind") String kind,
            @SerializedName("title") String title,
            @SerializedName("caption") String caption,
            @SerializedName("data") Object data,
            @SerializedName("wide") boolean isWide) {}

    private record SelectorJson(
            @SerializedName("label") String label,
            @SerializedName("views") List<ViewJson> views) {}

    private record ViewJson(
            @SerializedName("name") String name,
            @SerializedName("parts") List<ElementJson> elements) {}

    private record TableJson(
            @SerializedName("header") List<String> header,
            @SerializedName("rows") List<List<String>> rows,
            @SerializedName("marked") List<Boolean> isHighlighted,
            @SerializedName("mark") String highlightLegend) {}

    private PageJson() {}

    static String serialize(Report report) {
        return GSON.toJson(new RootJson(
                report.title(),
                report.studyText(),
                report.tabs().stream().map(PageJson::convertTab).toList()));
    }

    private static TabJson convertTab(ReportTab tab) {
        return new TabJson(
                tab.name(),
                tab.description(),
                tab.findings().stream()
                        .map(finding -> new FindingJson(finding.headline(), finding.detail(), finding.isWarning()))
                        .toList(),
                tab.sections().stream()
                        .map(section -> new SectionJson(section.title(), convertElements(section.elements())))
                        .toList());
    }

    private static List<ElementJson> convertElements(List<ReportElement> elements) {
        return elements.stream().map(PageJson::convertElement).toList();
    }

    private static ElementJson convertElement(ReportElement element) {
        return switch (element) {
            case ReportElement.Note(String text) -> new ElementJson("note", "", "", text, true);
            case ReportElement.Figure(String title, String caption, Chart chart, boolean isWide) ->
                new ElementJson(chart.getKind(), title, caption, chart, isWide);
            case ReportTable table -> convertTable(table);
            case ReportElement.ViewSelector selector -> convertSelector(selector);
            case ReportElement.FactList(List<ReportElement.Fact> facts) ->
                new ElementJson(
                        "facts",
                        "",
                        "",
                        facts.stream()
                                .map(fact -> List.of(fact.name(), fact.value()))
                                .toList(),
                        false);
            case ReportElement.StudyFile _ -> new ElementJson("study", "", "", "", false);
        };
    }

    private static ElementJson convertSelector(ReportElement.ViewSelector selector) {
        List<ViewJson> views = selector.views().stream()
                .map(view -> new ViewJson(view.name(), convertElements(view.elements())))
                .toList();
        return new ElementJson("choice", "", "", new SelectorJson(selector.label(), views), true);
    }

    private static ElementJson convertTable(ReportTable table) {
        List<Integer> rowIndexes =
                IntStream.range(0, table.getRowCount()).boxed().toList();
        TableJson data = new TableJson(
                table.columns().stream().map(ReportColumn::name).toList(),
                rowIndexes.stream()
                        .map(row -> table.columns().stream()
                                .map(column -> column.cells().get(row))
                                .toList())
                        .toList(),
                rowIndexes.stream()
                        .map(table.highlight().rowIndexes()::contains)
                        .toList(),
                table.highlight().legend());
        String caption = (table.caption() + " " + table.truncationNote()).strip();
        return new ElementJson("table", table.title(), caption, data, true);
    }
}
