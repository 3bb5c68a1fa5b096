package org.plastigrid.spark.cli;

import java.io.PrintWriter;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.render.HtmlRenderer;
import org.plastigrid.spark.report.render.TerminalRenderer;

/** Prints the output of {@code run} and {@code report}: the leaderboards, the findings and the results' locations. */
final class LeaderboardPrinter {
    private LeaderboardPrinter() {}

    static void print(Report report, StoragePath resultDirectory, PrintWriter out) {
        TerminalRenderer.print(report, out);
        out.println();
        out.println("Results: " + resultDirectory.getLocation());
        out.println(
                "Report:  " + resultDirectory.resolve(HtmlRenderer.FILE_NAME).getLocation());
        out.flush();
    }
}
