package org.plastigrid.model.prototype;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.Lattice;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;

/** The grid parameters of a self-organising map. */
public final class SomParameters {
    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,3}) ?[xX×] ?([1-9]\\d{0,3})");
    /** Up to this length, squared lattice distances are exact in single precision. */
    private static final int MAX_SIDE_LENGTH = 1000;

    static final Parameter<String> MAP = Parameter.builder(
                    "map",
                    ValueType.of(
                            String.class,
                            "columns x rows, such as 12x8, with sides up to 1000 and from 2 to 100,000 units",
                            SomParameters::parseSize),
                    "The size of the map.")
            .withDefault("10x10")
            .withValidator((size, context) -> PrototypeParameters.validateWeightCount(
                    "map " + size, createLattice(size, false).getUnitCount(), context))
            .build();

    static final Parameter<String> TOPOLOGY =
            declareChoice("topology", "Whether a unit has six nearest units or four.", "hexagonal", "rectangular");

    static final Parameter<String> NEIGHBOURHOOD = declareChoice(
            "neighbourhood",
            "A unit at distance d from the winner takes exp(-d² / 2r²) of its step, or all of it within the radius r.",
            "gaussian",
            "bubble");

    static final Parameter<String> START = declareChoice(
            "start", "The initial prototypes span the first two principal axes, or are random rows.", "pca", "random");

    static final Parameter<String> MODE = declareChoice(
            "mode", "Units move after each row, or become weighted means after each pass.", "online", "batch");

    static final Parameter<Double> RADIUS = Parameter.builder(
                    "radius",
                    ValueType.ofNonNegative(),
                    "The initial radius, which decays linearly to 1 if it is larger.")
            .withDefault("half the longer side", context -> {
                Lattice size = createLattice(context.get(MAP), false);
                return Math.max(size.columnCount(), size.rowCount()) / 2.0;
            })
            .build();

    static final Parameter<Double> LEARNING_RATE = Parameter.builder(
                    "learning_rate", PrototypeParameters.RATE, "The initial rate, which decays linearly to 0.")
            .withDefault(0.05)
            .withCondition("mode is online", SomParameters::isOnline)
            .build();

    static final Parameter<Integer> FINE_STEPS = Parameter.builder(
                    "fine_steps",
                    ValueType.ofInteger(0, PrototypeParameters.MAX_STEP_COUNT),
                    "Rows to present in the fine phase; 0 for no such phase.")
            .withDefault(
                    "500 times the units",
                    context -> 500 * createLattice(context.get(MAP), false).getUnitCount())
            .build();

    static final Parameter<Double> FINE_RATE = Parameter.builder(
                    "fine_rate", PrototypeParameters.RATE, "The fine phase's initial rate.")
            .withDefault(0.02)
            .withCondition(
                    "mode is online and fine_steps is above 0", context -> isOnline(context) && hasFinePhase(context))
            .build();

    static final Parameter<Double> FINE_RADIUS = Parameter.builder(
                    "fine_radius", ValueType.ofNonNegative(), "The fine phase's initial radius.")
            .withDefault("2, or radius if that is less", context -> Math.min(2, context.get(RADIUS)))
            .withCondition("fine_steps is above 0", SomParameters::hasFinePhase)
            .build();

    static final List<Parameter<?>> ALL = PrototypeParameters.addCommonParameters(List.of(
            MAP,
            TOPOLOGY,
            NEIGHBOURHOOD,
            START,
            MODE,
            PrototypeParameters.STEPS,
            PrototypeParameters.EPOCHS,
            RADIUS,
            LEARNING_RATE,
            FINE_STEPS,
            FINE_RATE,
            FINE_RADIUS));

    private SomParameters() {}

    static Lattice createLattice(ParameterValues configuration) {
        return createLattice(configuration.get(MAP), configuration.get(TOPOLOGY).equals("hexagonal"));
    }

    public static boolean isGaussian(ParameterValues configuration) {
        return configuration.find(NEIGHBOURHOOD).equals(Optional.of("gaussian"));
    }

    static boolean isOnline(ParameterValues configuration) {
        return configuration.get(MODE).equals("online");
    }

    static boolean hasFinePhase(ParameterValues configuration) {
        return configuration.get(FINE_STEPS) > 0;
    }

    private static Lattice createLattice(String size, boolean hexagonal) {
        String[] sides = size.split("x");
        return new Lattice(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]), hexagonal);
    }

    private static Optional<String> parseSize(String text) {
        Matcher sides = SIZE.matcher(text);
        return Optional.of(sides)
                .filter(Matcher::matches)
                .map(matched -> matched.group(1) + "x" + matched.group(2))
                .filter(size -> {
                    Lattice lattice = createLattice(size, false);
                    return Math.max(lattice.columnCount(), lattice.rowCount()) <= MAX_SIDE_LENGTH
                            && lattice.getUnitCount() >= 2
                            && lattice.getUnitCount() <= Codebook.MAX_UNIT_COUNT;
                });
    }

    private static Parameter<String> declareChoice(String name, String help, String defaultValue, String alternative) {
        return Parameter.builder(name, ValueType.ofChoice(name, List.of(defaultValue, alternative)), help)
                .withDefault(defaultValue)
                .build();
    }
}
