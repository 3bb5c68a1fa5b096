package org.plastigrid.spark.report.render;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.plastigrid.spark.report.Report;

/** Renders the self-contained page: a template, the scripts, and the report as JSON, from which they build the DOM. */
public final class HtmlRenderer {
    public static final String FILE_NAME = "report.html";

    private static final String ECHARTS_SCRIPT = "echarts/dist/echarts.min.js";
    private static final List<String> COMMON_SCRIPTS = List.of("page.js", "table.js", "charts.js");

    private HtmlRenderer() {}

    public static String render(Report report) throws IOException {
        StringBuilder scripts = new StringBuilder();
        for (String name : Stream.concat(COMMON_SCRIPTS.stream(), report.scripts().stream())
                .toList()) {
            scripts.append(readResource(name));
        }
        return readResource("page.html")
                .formatted(
                        StringEscapeUtils.escapeHtml4(report.title()),
                        readResource("page.css"),
                        renderNoScriptFindings(report),
                        PageJson.serialize(report),
                        readResource(ECHARTS_SCRIPT),
                        scripts);
    }

    private static String renderNoScriptFindings(Report report) {
        return report.tabs().stream()
                .flatMap(tab -> tab.findings().stream()
                        .map(finding -> tab.name() + ": " + finding.headline() + " " + finding.detail()))
                .map(text -> "<p>" + StringEscapeUtils.escapeHtml4(text) + "</p>")
                .collect(Collectors.joining("\n"));
    }

    /** The resources are in the package of the sections, which name their own scripts. */
    private static String readResource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
