package org.plastigrid.spark.report;

import java.util.List;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.store.RankedSummaries;

/**
 * One heading of a data set's tab. A section is stateless, and its output depends only on its arguments. To add one,
 * implement this interface and list it in {@link Report}.
 */
interface Section {
    String getTitle();

    /** Returns an empty list to omit the section. */
    List<ReportElement> createElements(SectionContext context);

    /** Returns the section's contribution to the top of the tab and to the terminal. */
    default List<Finding> createFindings(SectionContext context) {
        return List.of();
    }

    /** Returns the models and the fitted preprocessing that the section reads from {@link SectionContext#replays}. */
    default List<ReplayRequest> listReplayRequests(RankedSummaries summaries) {
        return List.of();
    }

    /** Returns the resources, beside {@code page.js}, that draw this section's own kinds of chart. */
    default List<String> getScripts() {
        return List.of();
    }
}
