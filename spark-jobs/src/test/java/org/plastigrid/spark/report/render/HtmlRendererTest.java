package org.plastigrid.spark.report.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.report.render.ReportFixtures.createColumn;
import static org.plastigrid.spark.report.render.ReportFixtures.createReport;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.LatticeHeatmap;
import org.plastigrid.spark.report.view.ProjectionGraph;
import org.plastigrid.spark.report.view.ReportColumn.Type;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.spark.report.view.TrajectoryView;

/** The expected JSON has the field names and the kinds that the page's scripts read. */
class HtmlRendererTest {
    private static final String JSON_START = "<script id=\"content\" type=\"application/json\">";

    @Test
    void escapesUserTextInTitleFallbackAndJson() throws IOException {
        String text = "</script><!--<img src=x> & 100%s";

        String page = HtmlRenderer.render(createReport(text, text, new ReportElement.Note(text)));

        String escaped = "&lt;/script&gt;&lt;!--&lt;img src=x&gt; &amp; 100%s";
        assertThat(page)
                .contains("<title>" + escaped, "<p>" + escaped + ": " + escaped)
                .doesNotContain("<img src=x");
        assertThat(parseJson(page).get("study").getAsString()).isEqualTo(text);
    }

    @Test
    void serializesTabsAndElements() throws IOException {
        ReportTable table = new ReportTable(
                "Scores",
                "Means.",
                "Two of three.",
                List.of(createColumn("rank", Type.NUMBER, "1", "2"), createColumn("name", Type.TEXT, "a", "b")),
                new ReportTable.Highlight("tied", Set.of(1)));
        Report report = createReport(
                "iris",
                "It won.",
                table,
                new ReportElement.ViewSelector(
                        "Block", List.of(new ReportElement.View("1", List.of(new ReportElement.Note("n"))))),
                new ReportElement.FactList(List.of(new ReportElement.Fact("Runs", "3"))),
                new ReportElement.StudyFile());

        assertThat(parseJson(HtmlRenderer.render(report))).isEqualTo(JsonParser.parseString("""
                {title: iris, study: iris, sheets: [{
                  name: iris, about: '', findings: [{headline: 'It won.', detail: '', caution: false}],
                  chapters: [{title: Section, parts: [
                    {kind: table, title: Scores, caption: 'Means. Two of three.', wide: true,
                     data: {header: [rank, name], rows: [['1', a], ['2', b]], marked: [false, true], mark: tied}},
                    {kind: choice, title: '', caption: '', wide: true, data: {label: Block, views: [
                      {name: '1', parts: [{kind: note, title: '', caption: '', data: n, wide: true}]}]}},
                    {kind: facts, title: '', caption: '', data: [[Runs, '3']], wide: false},
                    {kind: study, title: '', caption: '', data: '', wide: false}]}]}]}"""));
    }

    static Stream<Arguments> listCharts() {
        double[] x = {1};
        double[] y = {2};
        List<String> labels = List.of("a");
        TrajectoryView.Position position = new TrajectoryView.Position(1, 2);
        return Stream.of(
                Arguments.of(
                        new Chart.Heatmap(
                                "p",
                                labels,
                                "q",
                                List.of("b"),
                                List.of(new Chart.Cell(1, 2, 3, "c")),
                                new Chart.ColorScale(Chart.ColorScheme.LOWER_IS_BETTER, 4, 5)),
                        "heat",
                        "{xName: p, xs: [a], yName: q, ys: [b], cells: [{x: 1, y: 2, value: 3, label: c}],"
                                + " scale: {shading: LOWER_IS_BETTER, centre: 4, reach: 5}}"),
                Arguments.of(
                        new Chart.XyPlot(
                                "p", "q", List.of(new Chart.Series("s", Chart.Style.DOTS, x, y, labels)), true),
                        "plot",
                        "{xName: p, yName: q, series: [{name: s, style: DOTS, x: [1], y: [2], names: [a]}], mayLog: true}"),
                Arguments.of(
                        new Chart.BarChart("p", labels, new double[] {1.0 / 3, Double.POSITIVE_INFINITY}),
                        "bars",
                        "{xName: p, labels: [a], values: [0.33333333, null]}"),
                Arguments.of(
                        new Chart.IntervalPlot("p", List.of(new Chart.Interval("a", 1, Double.NaN, true)), 2, 3),
                        "intervals",
                        "{xName: p, intervals: [{label: a, value: 1, halfWidth: null, strong: true}], reference: 2, reach: 3}"),
                Arguments.of(
                        new Chart.BoxPlot("p", labels, List.of(x)), "boxes", "{xName: p, labels: [a], boxes: [[1]]}"),
                Arguments.of(
                        new LatticeHeatmap(
                                x, y, true, List.of(new LatticeHeatmap.Panel("n", x)), labels, new int[] {3}),
                        "tiles",
                        "{x: [1], y: [2], hexagonal: true, panels: [{name: n, values: [1]}], classes: [a], faint: [3]}"),
                Arguments.of(
                        new ProjectionGraph(x, y, new int[][] {{3}}, new int[] {4}, labels),
                        "web",
                        "{x: [1], y: [2], neighbours: [[3]], labels: [4], classes: [a]}"),
                Arguments.of(
                        new TrajectoryView(
                                3,
                                4,
                                5,
                                new TrajectoryView.Environment(
                                        List.of(new TrajectoryView.Barrier(true, 6, 7, 8, 9, -1)),
                                        position,
                                        new TrajectoryView.Position(0, 0)),
                                new TrajectoryView.Episode(List.of(position), TrajectoryView.Outcome.GOAL)),
                        "walk",
                        "{width: 3, height: 4, halfGap: 5, walk: {path: [{x: 1, y: 2}], ending: GOAL},"
                                + " world: {walls: [{vertical: true, line: 6, from: 7, to: 8, gap: 9, onward: -1}],"
                                + " start: {x: 1, y: 2}, goal: {x: 0, y: 0}}}"));
    }

    @ParameterizedTest
    @MethodSource("listCharts")
    void serializesChart(Chart chart, String expectedKind, String expectedData) {
        String json = PageJson.serialize(createReport("iris", "", new ReportElement.Figure("T", "C", chart)));

        JsonElement element = JsonParser.parseString(json);
        for (String list : List.of("sheets", "chapters", "parts")) {
            element = element.getAsJsonObject().getAsJsonArray(list).get(0);
        }
        assertThat(element)
                .isEqualTo(JsonParser.parseString(
                        "{kind: " + expectedKind + ", title: T, caption: C, wide: false, data: " + expectedData + "}"));
    }

    /** Like a browser, ends the JSON at the first closing script tag. */
    private static JsonObject parseJson(String page) {
        int start = page.indexOf(JSON_START) + JSON_START.length();
        return JsonParser.parseString(page.substring(start, page.indexOf("</script", start)))
                .getAsJsonObject();
    }
}
