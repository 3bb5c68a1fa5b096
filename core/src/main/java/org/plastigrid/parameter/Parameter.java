package org.plastigrid.parameter;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.ValueType;

/**
 * A key under {@code grid}: its name, type, default, condition and help text. Its rules may read any parameter
 * that the model family lists before it.
 */
public final class Parameter<T> {
    private final String name;
    private final ValueType<T> type;
    private final String help;
    private final String defaultText;
    private final Function<ResolutionContext, List<T>> defaults;
    private final @Nullable String unsetKeyword;
    private final @Nullable T neutral;
    private final Predicate<ParameterValues> reportsNeutral;
    private final boolean acceptsNestedLists;
    private final String conditionText;
    private final Predicate<ResolutionContext> condition;
    private final BiFunction<T, ResolutionContext, List<T>> expansion;
    private final BiFunction<T, ResolutionContext, Optional<String>> validator;
    private final @Nullable Function<ParameterValues, Optional<T>> derivation;

    private Parameter(Builder<T> builder) {
        name = builder.name;
        type = builder.type;
        help = builder.help;
        defaultText = builder.defaultText;
        defaults = builder.defaults;
        unsetKeyword = builder.unsetKeyword;
        neutral = builder.neutral;
        reportsNeutral = builder.reportsNeutral;
        acceptsNestedLists = builder.acceptsNestedLists;
        conditionText = builder.conditionText;
        condition = builder.condition;
        expansion = builder.expansion;
        validator = builder.validator;
        derivation = builder.derivation;
    }

    public static <T> Builder<T> builder(String name, ValueType<T> type, String help) {
        return new Builder<>(name, type, help);
    }

    /** A builder with every property of this declaration, for a family that inherits the key with changes. */
    public Builder<T> toBuilder() {
        Builder<T> builder = new Builder<>(name, type, help);
        builder.defaultText = defaultText;
        builder.defaults = defaults;
        builder.unsetKeyword = unsetKeyword;
        builder.neutral = neutral;
        builder.reportsNeutral = reportsNeutral;
        builder.acceptsNestedLists = acceptsNestedLists;
        builder.conditionText = conditionText;
        builder.condition = condition;
        builder.expansion = expansion;
        builder.validator = validator;
        builder.derivation = derivation;
        return builder;
    }

    public String getName() {
        return name;
    }

    public ValueType<T> getType() {
        return type;
    }

    public String getHelp() {
        return help;
    }

    public String getDefaultText() {
        return defaultText;
    }

    /** Completes "applies when ..."; empty if it always does. */
    public String getConditionText() {
        return conditionText;
    }

    /** Whether this key only abbreviates others, and so is absent from configurations and their ids. */
    public boolean isShorthand() {
        return derivation != null;
    }

    /**
     * Whether it has a neutral value and a condition. Its column would show that value even in studies where it never
     * applies.
     */
    public boolean isConditionallyNeutral() {
        return neutral != null && !conditionText.isEmpty();
    }

    /** Whether a study can give it a value, such as {@code off}, that configurations omit. */
    public boolean canBeUnset() {
        return unsetKeyword != null || neutral != null;
    }

    /** This key's value in the result tables; empty for null. */
    public Optional<T> getCell(Configuration configuration) {
        return derivation == null
                ? configuration
                        .find(this)
                        .or(() -> Optional.ofNullable(neutral).filter(_ -> reportsNeutral.test(configuration)))
                : derivation.apply(configuration);
    }

    /** Whether a cell of the tables holds the value that configurations and their ids omit. */
    public boolean isNeutral(Object cell) {
        return cell.equals(neutral);
    }

    /** Whether an item of its list may itself be a list, which is equivalent to the items joined by spaces. */
    public boolean acceptsNestedLists() {
        return acceptsNestedLists;
    }

    /** Parses one value of a study; empty for the unset keyword and the neutral value. */
    public Optional<T> parse(ConfigNode value) {
        return isUnsetKeyword(value.getText().strip().toLowerCase(Locale.ROOT))
                ? Optional.empty()
                : Optional.of(type.parse(value)).filter(parsed -> !isNeutral(parsed));
    }

    /** The tables show an unset key as null, and YAML 1.1 libraries save {@code off} as {@code false}. */
    private boolean isUnsetKeyword(String keyword) {
        return unsetKeyword != null
                && (List.of(unsetKeyword, "null", "~").contains(keyword)
                        || (unsetKeyword.equals("off")
                                && List.of("false", "none").contains(keyword)));
    }

    public boolean appliesIn(ResolutionContext context) {
        return condition.test(context);
    }

    /** The distinct levels of this key where it applies: the {@code listed} values or else the defaults, expanded. */
    public List<Optional<T>> resolveAxis(List<Optional<T>> listed, ResolutionContext context) {
        List<Optional<T>> requested = listed.isEmpty()
                ? defaults.apply(context).stream()
                        .map(value -> Optional.of(value).filter(present -> !isNeutral(present)))
                        .toList()
                : listed;
        List<Optional<T>> axis = new ArrayList<>();
        for (Optional<T> value : requested) {
            value.ifPresentOrElse(
                    present -> expansion.apply(present, context).forEach(expanded -> axis.add(Optional.of(expanded))),
                    () -> axis.add(value));
        }
        return axis.isEmpty()
                ? List.of(Optional.empty())
                : axis.stream().distinct().toList();
    }

    /** The error message, with its hint, if {@code value} is invalid in {@code context}. */
    public Optional<String> findValidationError(T value, ResolutionContext context) {
        return validator.apply(value, context);
    }

    @Override
    public String toString() {
        return name;
    }

    /** Builds a declaration. Each {@code text} argument is the wording for the reference page and for messages. */
    public static final class Builder<T> {
        private final String name;
        private final ValueType<T> type;
        private String help;
        private String defaultText = "";
        private Function<ResolutionContext, List<T>> defaults = _ -> List.of();
        private @Nullable String unsetKeyword;
        private @Nullable T neutral;
        private Predicate<ParameterValues> reportsNeutral = _ -> true;
        private boolean acceptsNestedLists;
        private String conditionText = "";
        private Predicate<ResolutionContext> condition = _ -> true;
        private BiFunction<T, ResolutionContext, List<T>> expansion = (value, _) -> List.of(value);
        private BiFunction<T, ResolutionContext, Optional<String>> validator = (_, _) -> Optional.empty();
        private @Nullable Function<ParameterValues, Optional<T>> derivation;

        private Builder(String name, ValueType<T> type, String help) {
            this.name = name;
            this.type = type;
            this.help = help;
        }

        public Builder<T> withHelp(String text) {
            help = text;
            return this;
        }

        public Builder<T> withDefault(T value) {
            return withDefault(Configuration.formatValue(value), _ -> value);
        }

        public Builder<T> withDefault(String text, Function<ResolutionContext, T> value) {
            return withDefaultAxis(text, context -> List.of(value.apply(context)));
        }

        /** A default that is itself an axis. */
        public Builder<T> withDefaultAxis(String text, Function<ResolutionContext, List<T>> values) {
            defaultText = text;
            defaults = values;
            return this;
        }

        /** A keyword such as {@code off} that gives a null cell. It is the default unless another is declared. */
        public Builder<T> withUnsetKeyword(String keyword) {
            unsetKeyword = keyword;
            defaultText = defaultText.isEmpty() ? keyword : defaultText;
            return this;
        }

        /**
         * The value at which the key changes nothing, and the default unless another is declared afterwards. Tables
         * show it, but ids omit it, so adding the key changes no stored id.
         */
        public Builder<T> neutralAt(T value) {
            neutral = value;
            defaultText = Configuration.formatValue(value);
            return this;
        }

        /**
         * As {@link #withCondition}, for a key with a neutral value: its cell in the tables is null where it does not
         * apply.
         */
        public Builder<T> withConfigurationCondition(String text, Predicate<ParameterValues> applies) {
            reportsNeutral = applies;
            return withCondition(text, applies::test);
        }

        public Builder<T> withCondition(String text, Predicate<ResolutionContext> applies) {
            conditionText = text;
            condition = applies;
            return this;
        }

        /** Expands keywords such as {@code auto} to concrete values. */
        public Builder<T> withExpansion(BiFunction<T, ResolutionContext, List<T>> values) {
            expansion = values;
            return this;
        }

        /** Rejects the study wherever {@code validator} returns an error message. */
        public Builder<T> withValidator(BiFunction<T, ResolutionContext, Optional<String>> validator) {
            this.validator = validator;
            return this;
        }

        /**
         * Makes this a key that other keys read through {@link ResolutionContext#getListedValues}; {@code cell} gives
         * its column.
         */
        public Builder<T> asShorthand(Function<ParameterValues, Optional<T>> cell) {
            derivation = cell;
            return this;
        }

        public Builder<T> withNestedLists() {
            acceptsNestedLists = true;
            return this;
        }

        public Parameter<T> build() {
            return new Parameter<>(this);
        }
    }
}
