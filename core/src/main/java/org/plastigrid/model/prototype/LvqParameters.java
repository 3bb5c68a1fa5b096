package org.plastigrid.model.prototype;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;

/** The grid parameters of learning vector quantization. */
final class LvqParameters {
    private static final ValueType<String> RULES = ValueType.ofChoice("LVQ rule", LvqRule.getKeys());
    private static final String NO_RULE = "none";

    static final Parameter<Integer> PROTOTYPES = PrototypeParameters.createPrototypesBuilder()
            .withValidator(LvqParameters::validatePrototypeCount)
            .build();

    static final Parameter<String> ALLOCATION = Parameter.builder(
                    "allocation",
                    ValueType.ofChoice("allocation", List.of("even", "proportional")),
                    "Classes get equal numbers of prototypes, or numbers in proportion to their rows.")
            .withDefault("even")
            .build();

    static final Parameter<String> RULE = Parameter.builder("rule", RULES, "The learning rule.")
            .withDefault("olvq1")
            .build();

    static final Parameter<Double> LEARNING_RATE = Parameter.builder(
                    "learning_rate",
                    PrototypeParameters.RATE,
                    "The initial rate, which decays linearly to 0; under olvq1 each prototype adapts its own.")
            .withDefault(
                    "0.3 for olvq1, and otherwise 0.03",
                    context -> context.get(RULE).equals("olvq1") ? 0.3 : 0.03)
            .build();

    static final Parameter<String> FINE_RULE = Parameter.builder(
                    "fine_rule",
                    ValueType.ofChoice(
                            "LVQ rule",
                            Stream.concat(Stream.of(NO_RULE), LvqRule.getKeys().stream())
                                    .toList()),
                    "The rule of a second phase.")
            .withDefaultAxis("none; lvq1 if fine_steps or fine_rate is given", LvqParameters::getDefaultFineRule)
            .withUnsetKeyword(NO_RULE)
            .build();

    static final Parameter<Integer> FINE_STEPS = Parameter.builder(
                    "fine_steps",
                    ValueType.ofInteger(0, PrototypeParameters.MAX_STEP_COUNT),
                    "Rows to present in the fine phase; 0 for no such phase.")
            .withDefault("100 times prototypes", context -> 100 * context.get(PROTOTYPES))
            .withCondition(
                    "fine_rule is not none", context -> context.find(FINE_RULE).isPresent())
            .build();

    static final Parameter<Double> FINE_RATE = Parameter.builder(
                    "fine_rate", PrototypeParameters.RATE, "The fine phase's initial rate.")
            .withDefault(0.03)
            .withCondition(
                    "fine_rule is not none and fine_steps is above 0",
                    context -> findFineRule(context).isPresent())
            .build();

    static final Parameter<Double> WINDOW = Parameter.builder(
                    "window",
                    PrototypeParameters.RATE,
                    "A correct and an incorrect prototype move if the ratio of their squared distances is above (1 - window) /"
                            + " (1 + window).")
            .withDefault(0.3)
            .withCondition(
                    "rule or fine_rule is lvq2.1 or lvq3",
                    context -> getRules(context).anyMatch(LvqRule::hasWindow))
            .build();

    static final Parameter<Double> EPSILON = Parameter.builder(
                    "epsilon",
                    ValueType.ofNumber("a number from 0 to 1", fraction -> fraction >= 0 && fraction <= 1),
                    "The fraction of the rate at which two correct prototypes move.")
            .withDefault(0.1)
            .withCondition(
                    "rule or fine_rule is lvq3", context -> getRules(context).anyMatch(LvqRule.LVQ3::equals))
            .build();

    static final List<Parameter<?>> ALL = PrototypeParameters.addCommonParameters(List.of(
            PROTOTYPES,
            ALLOCATION,
            RULE,
            PrototypeParameters.STEPS,
            PrototypeParameters.EPOCHS,
            LEARNING_RATE,
            FINE_RULE,
            FINE_STEPS,
            FINE_RATE,
            WINDOW,
            EPSILON));

    private LvqParameters() {}

    /** Returns empty if there is no fine-tuning phase. */
    static Optional<LvqRule> findFineRule(ParameterValues configuration) {
        return configuration
                .find(FINE_RULE)
                .filter(rule -> configuration.get(FINE_STEPS) > 0)
                .map(LvqRule::of);
    }

    private static Stream<LvqRule> getRules(ParameterValues configuration) {
        return Stream.concat(Stream.of(LvqRule.of(configuration.get(RULE))), findFineRule(configuration).stream());
    }

    private static List<String> getDefaultFineRule(ResolutionContext context) {
        boolean isRequested = context.getListedValues(FINE_STEPS).stream().anyMatch(steps -> steps > 0)
                || (context.getListedValues(FINE_STEPS).isEmpty()
                        && !context.getListedValues(FINE_RATE).isEmpty());
        return isRequested ? List.of("lvq1") : List.of();
    }

    private static Optional<String> validatePrototypeCount(int prototypeCount, ResolutionContext context) {
        int classCount = context.getShape().classCount();
        return prototypeCount < classCount
                ? Optional.of("lvq needs a prototype for each of the " + classCount + " classes, and prototypes is "
                        + prototypeCount + " in total; use at least " + classCount)
                : PrototypeParameters.validatePrototypeCount(prototypeCount, context);
    }
}
