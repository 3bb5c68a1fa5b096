package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.WaitForSelectorState;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One tab of a headless Chromium. Playwright uses {@code chromium} and {@code node} from the PATH, and downloads nothing. */
final class Browser implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final int VIEWPORT_HEIGHT = 900;

    private final Playwright playwright;
    private final Page page;
    private final List<String> messages = new ArrayList<>();
    private final List<String> requestUrls = new ArrayList<>();

    Browser() {
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions()
                .setExecutablePath(findExecutable("chromium"))
                // Chromium does not start with its sandbox as root.
                .setChromiumSandbox(!System.getProperty("user.name").equals("root"))
                .setArgs(List.of("--disable-gpu", "--disable-quic"));
        playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        findExecutable("node").toString())));
        page = playwright.chromium().launch(options).newPage();
        page.setDefaultTimeout(TIMEOUT.toMillis());
        page.onPageError(error -> messages.add("exception: " + error));
        page.onConsoleMessage(message -> messages.add("console: " + message.text()));
        page.onDialog(dialog -> {
            messages.add("dialog: " + dialog.message());
            dialog.dismiss();
        });
        page.onRequest(request -> requestUrls.add(request.url()));
    }

    private static Path findExecutable(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the browser tests need " + name + " on the PATH"));
    }

    /** Returns when every chart is drawn. */
    void open(Path file, int viewportWidth) {
        page.setViewportSize(viewportWidth, VIEWPORT_HEIGHT);
        messages.clear();
        requestUrls.clear();
        page.navigate(file.toUri().toString());
        waitForCharts();
    }

    void waitForCharts() {
        page.locator(".chart:not(:has(svg text))")
                .first()
                .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
    }

    /** Returns the value of the script's last expression as text, after awaiting it if it is a promise. */
    String evaluate(String script) {
        return Objects.toString(page.evaluate(script), "");
    }

    List<String> getTexts(String selector) {
        return page.locator(selector).allTextContents();
    }

    /** Returns the exceptions, console messages and dialogs since {@link #open}, and every request after the page's own. */
    List<String> getProblems() {
        assertThat(requestUrls).as("the page's own request").isNotEmpty();
        return Stream.concat(messages.stream(), requestUrls.stream().skip(1)).toList();
    }

    @Override
    public void close() {
        playwright.close();
    }
}
