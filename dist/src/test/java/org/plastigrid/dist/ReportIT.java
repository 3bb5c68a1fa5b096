package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the tables, the page, the exports and the replays of a study with markup in its names, a regression and diverged runs. */
class ReportIT {
    private static final String SCRIPT = "</script><script>alert(1)</script>";
    private static final String STUDY = """
            # <!--<script>
            data:
              - {path: odd.csv, name: "=1+1 <b>a_b%"}
              - {path: diabetes.csv}
            evaluation: {folds: 3}
            seeds: 4
            grid:
              - hidden: 3-3
                activation: [tansig, logsig]
                metaplasticity: [none, gaussian]
                meta_b: [0.25, 0.5]
                learning_rate: 0.05
                goal: 0.035
                epochs: 30
              - {hidden: 3, activation: purelin, output: purelin, learning_rate: 1e9, epochs: 5}
            """;

    private static WorkspaceFixture workspace;
    private static ResultTables tables;
    private static String terminalOutput;
    private static Browser browser;

    @BeforeAll
    static void runStudy(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
        Files.writeString(
                directory.resolve("odd.csv"),
                Files.readString(directory.resolve("iris.csv"))
                        .replace("species", "<img src=x onerror=alert(1)>")
                        .replace("setosa", SCRIPT)
                        .replace("versicolor", "=1+1")
                        .replace("virginica", "a_b%"));
        terminalOutput = workspace
                .start(
                        "run",
                        workspace.writeStudy("s.yaml", STUDY),
                        "--out",
                        "out",
                        "--conf",
                        WorkspaceFixture.STRICT_KRYO)
                .assertSuccess()
                .readStdout();
        tables = workspace.openTables("out");
        browser = new Browser();
    }

    @AfterAll
    static void closeBrowser() {
        browser.close();
    }

    @Test
    void printsFindingsToTerminal() {
        assertThat(terminalOutput)
                .contains(
                        "* The best is ",
                        "! 12 of 156 runs diverged",
                        "Gaussian metaplasticity",
                        "Across data sets:",
                        "out/report.html");
    }

    /** The corrected interval: 2.200985160 is the 97.5% quantile of t with 11 degrees of freedom, and 1/2 the test-to-training ratio. */
    @Test
    void comparisonsAgreeWithDuckDb() throws Exception {
        List<Map<String, Object>> rows = tables.query("""
                with scores as (select dataset, config_id, seed, fold, coalesce(accuracy, rmse) score from RUNS)
                select kind, difference - avg(a.score - b.score) mean_error,
                       coalesce(ci_high - difference, 0) - 2.200985160 * sqrt(var_samp(a.score - b.score) * (1 / 12 + 1 / 2)) width_error
                from COMPARISONS c
                join scores a on a.config_id = c.config_id
                join scores b on b.config_id = c.against_id and a.seed = b.seed and a.fold = b.fold
                where metric <> 'epochs_run' group by c.config_id, kind, difference, ci_high""");
        assertThat(rows).filteredOn(row -> row.get("kind").equals("best")).hasSize(2 * 11);
        assertThat(rows).filteredOn(row -> row.get("kind").equals("control")).hasSize(2 * 8);
        assertThat(rows)
                .allMatch(row ->
                        Math.abs((double) row.get("mean_error")) + Math.abs((double) row.get("width_error")) < 1e-7);
        assertThat(tables.queryNumber("""
                select max(abs(difference - (select avg(difference) from COMPARISONS s
                    where s.kind = 'control' and s.dataset = p.dataset and s.metric = p.metric)))
                from COMPARISONS p where kind = 'pooled'""")).isLessThan(1e-9);
        assertThat(tables.queryNumber(
                        "select count(*) from COMPARISONS where metric = 'epochs_run' and kind = 'pooled'"))
                .isEqualTo(2);
    }

    @Test
    void effectsAgreeWithDuckDb() throws Exception {
        assertThat(tables.query("""
                select abs(mean - (select avg(rmse_mean) from SUMMARY
                    where metaplasticity = 'gaussian' and activation_2 || ':' || meta_b = level)) < 1e-9 agrees
                from EFFECTS where dataset = 'diabetes' and term = 'activation_2:meta_b'""")).extracting(row -> row.get("agrees")).containsExactly(true, true, true, true);
    }

    @Test
    void sortsAndFiltersLeaderboard() throws Exception {
        browser.open(tables.directory().resolve("report.html"), 1280);
        String ranks = "#leaderboard td:first-child";
        assertThat(browser.getTexts(ranks)).startsWith("1", "2", "3");

        browser.evaluate(
                "{ const rank = document.querySelector('#leaderboard th button'); rank.click(); rank.click(); }");
        assertThat(browser.getTexts(ranks))
                .startsWith("13", "12")
                .map(Integer::valueOf)
                .isSortedAccordingTo(Comparator.reverseOrder());

        browser.evaluate("{ const box = document.querySelector('#leaderboard [type=search]');"
                + " box.value = 'tansig-logsig metaplasticity=gaussian'; box.dispatchEvent(new Event('input')); }");
        assertThat(browser.getTexts("#leaderboard tbody tr"))
                .hasSize(2)
                .allMatch(row -> row.matches(".*tansig-logsig.*gaussian.*"));
        assertThat(browser.getProblems()).isEmpty();
    }

    /** The other tests' empty {@link Browser#getProblems} means something only if it detects each kind of problem. */
    @Test
    void browserDetectsErrorsDialogsAndRequests(@TempDir Path directory) throws Exception {
        String html =
                "<script src='missing.js'></script><script>console.warn('w'); alert('a'); throw new Error('e');</script>";

        browser.open(Files.writeString(directory.resolve("faulty.html"), html), 1280);

        assertThat(browser.getProblems())
                .contains(
                        "console: w",
                        "dialog: a",
                        directory.resolve("missing.js").toUri().toString())
                .anyMatch(problem -> problem.startsWith("exception: Error"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 380})
    void rendersEveryTabWithoutErrorsRequestsOrOverflow(int width) throws Exception {
        browser.open(tables.directory().resolve("report.html"), width);
        List<List<String>> titles = List.of(
                List.of(
                        "Function by layer",
                        "Against the controls, over A and B",
                        "Mean against variance",
                        "Learning curve",
                        "ROC curve",
                        "Confusion matrix"),
                List.of("Predicted against actual", "The leaders over seeds", "Configurations with diverged runs"),
                List.of("By activation_1", "By meta_b"));
        for (int tab = 0; tab < titles.size(); tab++) {
            browser.evaluate("document.querySelectorAll('.tabs button')[" + tab + "].click()");
            browser.waitForCharts();
            assertThat(browser.getTexts("h3")).containsAll(titles.get(tab));
            assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo("true");
            assertThat(browser.evaluate("document.body.innerText")).doesNotContain("NaN", "undefined", "null");
        }
        assertThat(browser.getProblems()).isEmpty();
    }

    @Test
    void legendOverlapsNoOtherLabel() throws Exception {
        browser.open(tables.directory().resolve("report.html"), 1280);

        String labelsUnderLegend = browser.evaluate("""
                {
                  const labels = [...document.querySelectorAll(".chart text")];
                  const legend = labels.find((label) => label.textContent === "training").getBoundingClientRect();
                  labels.filter((label) => {
                    const box = label.getBoundingClientRect();
                    return box.left < legend.right && legend.left < box.right && box.top < legend.bottom && legend.top < box.bottom;
                  }).map((label) => label.textContent).join();
                }""");

        assertThat(labelsUnderLegend).isEqualTo("training");
    }

    @Test
    void escapesNamesInPageAndSavedChart() throws Exception {
        browser.open(tables.directory().resolve("report.html"), 2000);
        assertThat(browser.getTexts(".tabs button")).startsWith("=1+1 <b>a_b%");
        assertThat(browser.getTexts("b, img")).isEmpty();
        assertThat(browser.evaluate("document.scripts.length")).isEqualTo("3");

        String saved = browser.evaluate("""
                new Promise((resolve) => {
                  URL.createObjectURL = (file) => resolve(file.text());
                  HTMLAnchorElement.prototype.click = () => {};
                  [...document.querySelectorAll(".save")].at(-1).click();
                })""");
        assertThat(saved)
                .startsWith("<svg")
                .contains("xmlns=", "&lt;/script&gt;", "=1+1", "a_b%")
                .doesNotContain("<script");
        assertThat(browser.getProblems()).isEmpty();
    }

    @Test
    void singleThreadedExportWritesSamePageAndEscapesNames() throws Exception {
        String page = Files.readString(tables.directory().resolve("report.html"));
        List<Map<String, Object>> comparisons = tables.query("from COMPARISONS");

        String summary = workspace
                .start("report", "out", "--export", "csv", "--master", "local[1]")
                .assertSuccess()
                .readStdout();

        assertThat(page.equals(Files.readString(tables.directory().resolve("report.html"))))
                .isTrue();
        assertThat(tables.query("from COMPARISONS")).isEqualTo(comparisons);
        assertThat(summary).hasLineCount(1 + 2 * 13).contains("\n'=1+1 <b>a_b%,");
        Path predictions = tables.directory().resolve("export/predictions-1.csv");
        assertThat(predictions).content().hasLineCount(1 + 4 * 150).doesNotContain(",=", "\n=");
        // Each fold has 50 rows, so the mean over rows is the mean over runs.
        assertThat(tables.queryNumber(
                        "select abs(avg((actual = prediction)::int) - (select accuracy_mean from SUMMARY where rank = 1 and accuracy_mean > 0))"
                                + " from read_csv('" + predictions + "', quote = '\"')"))
                .isLessThan(1e-12);
    }

    @Test
    void zeroBudgetSkipsReplaysAndAddsNote() throws Exception {
        new ChildProcess(workspace.directory(), Map.of(), "cp", "-r", "out", "copy").assertSuccess();

        ChildProcess program = workspace
                .start("report", "copy", "--replay-seconds", "0", "--export", "latex")
                .assertSuccess();

        assertThat(program.readStdout()).contains("\\begin{tabular}", "by how much was not estimated");
        assertThat(program.readStderr()).contains("It holds 0 of the best configuration's 12 runs");
        browser.open(workspace.directory().resolve("copy/report.html"), 1280);
        assertThat(browser.getTexts("h3")).contains("Function by layer").doesNotContain("Learning curve", "ROC curve");
        assertThat(browser.getTexts(".note")).anyMatch(note -> note.contains("--replay-seconds"));
    }

    @Test
    void explainsStudyWithoutValidRuns() throws Exception {
        String study =
                "data: {path: diabetes.csv}\nseeds: 1\ngrid: {activation: purelin, learning_rate: 1e9, metaplasticity: gaussian}";
        workspace.run(workspace.writeStudy("d.yaml", study), "diverged");

        browser.open(workspace.directory().resolve("diverged/report.html"), 1280);

        assertThat(browser.getTexts(".findings strong"))
                .containsExactly(
                        "Whether gaussian metaplasticity helps cannot be answered: the grid has no control.",
                        "Every run diverged, so there is no score to report.");
        assertThat(browser.getProblems()).isEmpty();
    }

    @Test
    void savesBestModelAndPredicts() throws Exception {
        String best = (String) tables.query("select config_id from SUMMARY where rank = 1 and dataset = 'diabetes'")
                .getFirst()
                .get("config_id");

        assertThat(workspace
                        .start("train", "out", "--dataset", "diabetes", "--model", "best.json")
                        .assertSuccess()
                        .readStdout())
                .contains(best);

        assertThat(workspace
                        .start("predict", "best.json", "diabetes.csv")
                        .assertSuccess()
                        .readStdout())
                .startsWith("prediction\n")
                .hasLineCount(443);
        assertThat(workspace
                        .start("export", "best.json", "--onnx", "best.onnx")
                        .assertSuccess()
                        .readStdout())
                .contains("float [rows, 10]");
    }
}
