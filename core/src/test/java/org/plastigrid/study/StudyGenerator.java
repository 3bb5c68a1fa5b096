package org.plastigrid.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.plastigrid.data.Dataset;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Parameter;

/** Generates small random studies from the keys that a family declares, so a new key or value is covered without a change here. */
public final class StudyGenerator {
    private static final List<String> DATA = List.of(
            "{path: iris.csv}",
            "{path: wine.csv}",
            "{path: wbcd.csv, ignore: [id]}",
            "{path: diabetes.csv}",
            "{path: iris.csv, ignore: [species], target: none}",
            "{path: textures}",
            "");
    private static final List<String> EVALUATIONS =
            List.of("{holdout: 0.7}", "{folds: 2}", "{holdout: 0.8, split_seed: 3}");
    private static final List<String> VALUES = List.of(
            "0",
            "0.001",
            "0.02",
            "0.1",
            "0.3",
            "0.9",
            "1",
            "2",
            "3",
            "7",
            "19",
            "5-3",
            "3-18-2",
            "3x2",
            "1x5",
            "5x4",
            "true",
            "false",
            "auto",
            "off",
            "as_first");
    private static final int MAX_AXIS_COUNT = 3;

    private final Map<String, String> grid = new LinkedHashMap<>();
    private final String header;
    private final List<Dataset> datasets;

    private StudyGenerator(String header, ModelFamily family) {
        this.header = header;
        grid.put("model", family.getName());
        if (header.contains("textures")) {
            // Selection among the 4,096 pixels of the default size takes half a minute.
            grid.put("image_size", "10");
        }
        datasets = StudyFixtures.loadPlan(toYaml()).experiments().stream()
                .map(Experiment::getDataset)
                .toList();
    }

    /** Returns the YAML of a valid study. */
    public static String generateStudy(ModelFamily family, Random random) {
        StudyGenerator study = createGenerator(family, random);
        int axisCount = 0;
        for (Parameter<?> parameter : family.getParameters()) {
            boolean isDurationKey =
                    parameter.getName().equals("epochs") || parameter.getName().endsWith("steps");
            List<String> values = listValidValues(parameter);
            Collections.shuffle(values, random);
            if (isDurationKey || random.nextInt(3) == 0 || parameter.getName().equals("trainer")) {
                boolean isAxis = axisCount < MAX_AXIS_COUNT && values.size() > 1 && random.nextInt(3) == 0;
                String value = isAxis ? values.subList(0, 2).toString() : values.get(0);
                axisCount += study.trySetKey(parameter.getName(), value) && isAxis ? 1 : 0;
            }
        }
        return study.toYaml();
    }

    private static StudyGenerator createGenerator(ModelFamily family, Random random) {
        InputException lastError = null;
        for (int attempt = 0; attempt < 200; attempt++) {
            String data = DATA.get(random.nextInt(DATA.size()));
            String evaluation = EVALUATIONS.get(random.nextInt(EVALUATIONS.size()));
            try {
                return new StudyGenerator(
                        (data.isEmpty() ? "" : "data: " + data + "\nevaluation: " + evaluation + "\n") + "seeds: "
                                + (2 + random.nextInt(8)) + "\n",
                        family);
            } catch (InputException e) {
                lastError = e;
            }
        }
        throw lastError;
    }

    private static List<String> listValidValues(Parameter<?> parameter) {
        List<String> candidates = new ArrayList<>(VALUES);
        candidates.addAll(List.of(parameter.getType().description().split(", ")));
        TransferFunctions.getAll().stream().map(TransferFunction::name).forEach(candidates::add);
        ConfigNode node = ConfigNode.parse("x", "study.yaml");
        candidates.removeIf(candidate -> !isAccepted(() -> parameter.parse(node.withText(candidate))));
        return candidates;
    }

    /** Sets the key, unless that makes the study invalid or slow. */
    private boolean trySetKey(String key, String value) {
        String previous = grid.put(key, value);
        boolean isValid = isAccepted(this::createPlan) && (!key.equals("trainer") || isFastEnough(createPlan()));
        if (!isValid) {
            grid.compute(key, (_, _) -> previous);
        }
        return isValid;
    }

    private Plan createPlan() {
        return Plan.of(Study.parse(toYaml(), "study.yaml"), datasets);
    }

    /** trainlm takes seconds for each epoch on thousands of weights. The estimate is for the default 200 epochs. */
    private static boolean isFastEnough(Plan plan) {
        return new CostEstimator(plan.experiments().getFirst(), 8).estimateTrainingSeconds() < 60;
    }

    private static boolean isAccepted(Runnable action) {
        try {
            action.run();
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private String toYaml() {
        return header + "grid: " + grid.toString().replace("=", ": ");
    }
}
