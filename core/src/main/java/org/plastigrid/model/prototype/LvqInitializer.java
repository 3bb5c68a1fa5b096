package org.plastigrid.model.prototype;

import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntPredicate;
import org.plastigrid.data.Examples;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.NearestPrototypeSearch;

/**
 * Selects the training rows that become LVQ's initial prototypes: those that their nearest neighbours classify
 * correctly. A class without more such rows cedes its prototypes to the other classes. Misclassified rows are used only
 * when every class is exhausted.
 */
final class LvqInitializer {
    private static final int NEIGHBOUR_COUNT = 5;
    /** Testing a candidate scans all rows, so a class that the others overlap almost entirely is abandoned. */
    private static final int MAX_CONSECUTIVE_FAILURES = 200;

    private final Examples examples;
    private final int classCount;
    private final boolean proportional;
    private final NearestPrototypeSearch rowSearch;
    private final int[] classRowCounts;
    private final int[] classPrototypeCounts;
    private final int[] selectedRows;
    private final Set<FloatBuffer> selectedValues = new HashSet<>();
    private int selectedCount;

    private LvqInitializer(
            KernelMemory memory, Examples examples, int classCount, int prototypeCount, boolean proportional) {
        this.examples = examples;
        this.classCount = classCount;
        this.proportional = proportional;
        rowSearch = Codebook.createSearch(memory, examples.inputs());
        classRowCounts = new int[classCount];
        classPrototypeCounts = new int[classCount];
        selectedRows = new int[prototypeCount];
        for (int row = 0; row < examples.getRowCount(); row++) {
            classRowCounts[getLabel(row)]++;
        }
    }

    /** Returns the indexes of the selected rows, sorted by class. */
    static int[] selectRows(
            KernelMemory memory, Examples examples, int classCount, int prototypeCount, boolean proportional) {
        LvqInitializer initializer = new LvqInitializer(memory, examples, classCount, prototypeCount, proportional);
        initializer.selectEligibleRows(initializer::isClassifiedCorrectly);
        initializer.selectEligibleRows(row -> true);
        return Arrays.stream(
                        PrototypeInitializers.repeatCyclically(initializer.selectedRows, initializer.selectedCount))
                .mapToLong(row -> (long) initializer.getLabel(row) << 32 | row)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
    }

    private void selectEligibleRows(IntPredicate isEligible) {
        if (selectedCount == selectedRows.length) {
            return;
        }
        List<Queue<Integer>> candidates = new ArrayList<>();
        for (int label = 0; label < classCount; label++) {
            candidates.add(new ArrayDeque<>());
        }
        for (int row = 0; row < examples.getRowCount(); row++) {
            candidates.get(getLabel(row)).add(row);
        }
        for (int label = findHighestPriorityClass(candidates);
                label >= 0 && selectedCount < selectedRows.length;
                label = findHighestPriorityClass(candidates)) {
            if (!selectNextRow(candidates.get(label), isEligible)) {
                candidates.get(label).clear();
            }
        }
    }

    private boolean selectNextRow(Queue<Integer> candidates, IntPredicate isEligible) {
        for (int failureCount = 0; failureCount < MAX_CONSECUTIVE_FAILURES && !candidates.isEmpty(); ) {
            int row = candidates.remove();
            FloatBuffer values = PrototypeInitializers.wrapRow(examples.inputs(), row);
            if (selectedValues.contains(values)) {
                continue;
            }
            if (isEligible.test(row)) {
                selectedValues.add(values);
                selectedRows[selectedCount++] = row;
                classPrototypeCounts[getLabel(row)]++;
                return true;
            }
            failureCount++;
        }
        return false;
    }

    /** Returns the class that gets the next prototype, the larger one in a tie, or -1 if no candidate is left. */
    private int findHighestPriorityClass(List<Queue<Integer>> candidates) {
        int best = -1;
        for (int label = 0; label < classCount; label++) {
            if (!candidates.get(label).isEmpty()
                    && (best < 0
                            || computePriority(label) > computePriority(best)
                            || (computePriority(label) == computePriority(best)
                                    && classRowCounts[label] > classRowCounts[best]))) {
                best = label;
            }
        }
        return best;
    }

    /** The Sainte-Laguë quotient, after every class has one prototype. */
    private double computePriority(int label) {
        return classPrototypeCounts[label] == 0
                ? Double.POSITIVE_INFINITY
                : (proportional ? classRowCounts[label] : 1) / (classPrototypeCounts[label] + 0.5);
    }

    /** Whether the row's class has the highest class-weighted vote among its nearest other rows, ties included. */
    private boolean isClassifiedCorrectly(int row) {
        double[] votes = new double[classCount];
        double maxVotes = 0;
        int remainingNeighbourCount = Math.min(NEIGHBOUR_COUNT, examples.getRowCount() - 1);
        for (int other = rowSearch.findNearest(examples.inputs().values(), row); remainingNeighbourCount > 0; ) {
            if (other != row) {
                votes[getLabel(other)] += examples.weights()[other];
                maxVotes = Math.max(maxVotes, votes[getLabel(other)]);
                remainingNeighbourCount--;
            }
            other = remainingNeighbourCount > 0 ? rowSearch.findNextNearest() : other;
        }
        return votes[getLabel(row)] == maxVotes;
    }

    private int getLabel(int row) {
        return (int) examples.targets()[row];
    }
}
