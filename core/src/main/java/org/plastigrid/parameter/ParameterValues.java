package org.plastigrid.parameter;

import java.util.Optional;
import org.plastigrid.input.Keyed;

/** Parameter values, by declaration. */
public interface ParameterValues {
    /** Empty where the key does not apply, or is set to its unset keyword ({@code auto}, {@code off}). */
    <T> Optional<T> find(Parameter<T> parameter);

    default <T> T get(Parameter<T> parameter) {
        return find(parameter).orElseThrow(() -> new MissingParameterException(parameter));
    }

    /** The constant of {@code type} whose key is the value of {@code parameter}. */
    default <E extends Enum<E> & Keyed> Optional<E> find(Parameter<String> parameter, Class<E> type) {
        return find(parameter).map(key -> Keyed.parseKey(type, key));
    }

    default <E extends Enum<E> & Keyed> E get(Parameter<String> parameter, Class<E> type) {
        return Keyed.parseKey(type, get(parameter));
    }
}
