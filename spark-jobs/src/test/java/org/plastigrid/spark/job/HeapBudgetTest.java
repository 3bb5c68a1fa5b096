package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.Runner;
import org.plastigrid.training.PreprocessingResults;

@Timeout(120)
class HeapBudgetTest {
    private static final long MEGABYTE = 1 << 20;

    @TempDir
    Path directory;

    private static HeapBudget createBudget(Plan plan) {
        return new HeapBudget(plan.experiments(), false);
    }

    private static RunnerPool createPool(Plan plan) {
        return new RunnerPool(plan, List.of(PreprocessingResults.EMPTY), false, new MemoryBudget(600 * MEGABYTE, 1));
    }

    @ParameterizedTest
    @CsvSource({"8, 512", "2000-2000, 1024"})
    void acceptsAStudyThatFits(String hidden, long heapMegabytes) throws IOException {
        createBudget(loadIrisPlan(directory, 5000, "{hidden: " + hidden + "}"))
                .checkHeap(heapMegabytes * MEGABYTE, "s.yaml");
    }

    @Test
    void rejectsHeapBelowSparkMinimum() throws IOException {
        HeapBudget budget = createBudget(loadIrisPlan(directory, 1, "{hidden: 2}"));

        assertThatThrownBy(() -> budget.checkHeap(256 * MEGABYTE, "s.yaml"))
                .hasMessage("s.yaml: the study needs a Java heap of 512 MB, and this one has 256 MB;"
                        + " set --conf spark.driver.memory=512m");
    }

    /** By hand: the sum of the squares from 224 to 256 is 1,903,792, and that many doubles for 48 images are 697 MB. */
    @Test
    void suggestsHeapThatHoldsFeatures() throws IOException {
        String study = "data: {path: '%s'}\ngrid: {hidden: 2, image_size: {from: 224, to: 256, steps: 33}}"
                .formatted(StoreFixtures.ROOT.resolve("data-samples/textures"));
        HeapBudget budget = createBudget(Plan.load(Source.of(StoreFixtures.writeStudy(directory, study))));

        String message = catchThrowableOfType(InputException.class, () -> budget.checkHeap(768 * MEGABYTE, "s.yaml"))
                .getMessage();

        long requiredMegabytes = Long.parseLong(message.replaceAll(".*spark.driver.memory=(\\d+)m", "$1"));
        assertThat(requiredMegabytes).isBetween(697 + 96L, 3 * 697L);
        budget.checkHeap(requiredMegabytes * MEGABYTE, "s.yaml");
    }

    @ParameterizedTest
    @CsvSource({"8, TERMINATED", "2000-2000, WAITING"})
    void blocksSecondTaskOnlyIfHeapIsExceeded(String hidden, Thread.State expected) throws Exception {
        Plan plan = loadIrisPlan(directory, 1, "{hidden: " + hidden + "}");
        List<Run> runs = plan.experiments().getFirst().runs(0, 1);
        RunnerPool pool = createPool(plan);
        Thread second = new Thread(() -> pool.withRunner(0, runs, Function.identity()));

        Thread.State state = pool.withRunner(0, runs, _ -> {
            second.start();
            Thread.State current = second.getState();
            for (; current != Thread.State.WAITING && current != Thread.State.TERMINATED; current = second.getState()) {
                Thread.yield();
            }
            return current;
        });

        assertThat(state).isEqualTo(expected);
        assertThat(second.join(Duration.ofMinutes(1))).isTrue();
    }

    @Test
    void reusesRunnerUnlessItsTaskFailed() throws IOException {
        Plan plan = loadIrisPlan(directory, 1, "{hidden: 2000-2000}");
        List<Run> runs = plan.experiments().getFirst().runs(0, 1);
        RunnerPool pool = createPool(plan);
        Runner first = pool.withRunner(0, runs, Function.identity());

        assertThat(pool.withRunner(0, runs, Function.identity())).isSameAs(first);
        assertThatThrownBy(() -> pool.withRunner(0, runs, _ -> {
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(pool.withRunner(0, runs, Function.identity())).isNotSameAs(first);
    }
}
