package org.plastigrid.input;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The valid values of a key, and their parser.
 *
 * @param columnType String, Double, Integer or Boolean: the type of the key's column in the tables
 * @param description completes "this key takes ..."
 */
public record ValueType<T>(Class<T> columnType, String description, Function<ConfigNode, T> parser) {
    public T parse(ConfigNode node) {
        return parser.apply(node);
    }

    /** A type whose {@code reader} returns empty for invalid text. */
    public static <T> ValueType<T> of(Class<T> columnType, String description, Function<String, Optional<T>> reader) {
        return new ValueType<>(
                columnType,
                description,
                node -> reader.apply(node.getText().strip())
                        .orElseThrow(() -> node.createError(
                                "%s takes %s, not \"%s\"".formatted(node.getKey(), description, node.getText()))));
    }

    /** A number that satisfies {@code allowed} and is within the range of single precision, in which models train. */
    public static ValueType<Double> ofNumber(String description, DoublePredicate allowed) {
        return of(
                Double.class,
                description,
                text -> parseDecimal(text)
                        .map(BigDecimal::doubleValue)
                        .filter(value -> value == 0 || (Math.abs(value) >= 1e-30 && Math.abs(value) <= 1e30))
                        .filter(allowed::test));
    }

    public static ValueType<Double> ofPositive() {
        return ofNumber("a number above 0", value -> value > 0);
    }

    public static ValueType<Double> ofNonNegative() {
        return ofNumber("a number from 0", value -> value >= 0);
    }

    public static ValueType<Double> ofFraction() {
        return ofNumber("a number from 0 to below 1", value -> value >= 0 && value < 1);
    }

    public static ValueType<Integer> ofInteger(int min, int max) {
        String description = "an integer from " + min + (max == Integer.MAX_VALUE ? "" : " to " + max);
        return of(
                Integer.class,
                description,
                text -> parseDecimal(text)
                        .map(BigDecimal::doubleValue)
                        .filter(value -> value >= min && value <= max && value == Math.rint(value))
                        .map(Double::intValue));
    }

    public static ValueType<Integer> ofInteger(int min) {
        return ofInteger(min, Integer.MAX_VALUE);
    }

    public static ValueType<Boolean> ofBoolean() {
        return of(Boolean.class, "true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> Optional.of(true);
            case "false", "no" -> Optional.of(false);
            default -> Optional.empty();
        });
    }

    /** One of the lower-case {@code choices}, in any letter case. {@code noun} names them in messages. */
    public static ValueType<String> ofChoice(String noun, List<String> choices) {
        return new ValueType<>(String.class, String.join(", ", choices), node -> {
            String choice = node.getText().strip().toLowerCase(Locale.ROOT);
            if (!choices.contains(choice)) {
                throw node.createError("unknown %s \"%s\" under %s; %s"
                        .formatted(
                                noun,
                                node.getText(),
                                node.getKey(),
                                InputException.suggestAlternatives(choice, choices)));
            }
            return choice;
        });
    }

    /**
     * The key of one of {@code constants}, for a grid key: configurations and tables hold the key, not the constant.
     */
    public static ValueType<String> ofChoice(String noun, Keyed[] constants) {
        return ofChoice(noun, Stream.of(constants).map(Keyed::getKey).toList());
    }

    /** One of {@code constants}, by its key, for a key outside {@code grid}. */
    public static <E extends Enum<E> & Keyed> ValueType<E> ofEnum(String noun, List<E> constants) {
        Class<E> type = constants.getFirst().getDeclaringClass();
        ValueType<String> keys =
                ofChoice(noun, constants.stream().map(Keyed::getKey).toList());
        return new ValueType<>(type, keys.description(), node -> Keyed.parseKey(type, keys.parse(node)));
    }

    private static Optional<BigDecimal> parseDecimal(String text) {
        try {
            return text.length() > 100 ? Optional.empty() : Optional.of(new BigDecimal(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }
}
