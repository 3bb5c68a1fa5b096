package org.plastigrid.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Invalid user input. The message names the location, the value and a hint, and is printed without a stack trace. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_LISTED_CHOICES = 25;

    public InputException(String message) {
        super(message);
    }

    /** @param location a file, or {@code file:line} */
    public InputException(String location, String message) {
        this(location + ": " + message);
    }

    public InputException(String location, String message, Throwable cause) {
        super(location + ": " + message, cause);
    }

    /**
     * The hint for a {@code value} outside {@code choices}: the closest by edit distance if one is close, or else the
     * list.
     */
    public static String suggestAlternatives(String value, Collection<String> choices) {
        int maxDistance = Math.clamp(value.length() / 3, 2, 8);
        LevenshteinDistance distance = new LevenshteinDistance(maxDistance);
        String lowerCase = value.toLowerCase(Locale.ROOT);
        return choices.stream()
                .filter(choice -> distance.apply(lowerCase, choice.toLowerCase(Locale.ROOT)) >= 0)
                .min(Comparator.comparing(choice -> distance.apply(lowerCase, choice.toLowerCase(Locale.ROOT))))
                .map(choice -> "did you mean \"" + choice + "\"?")
                .orElseGet(() -> choices.stream()
                        .limit(MAX_LISTED_CHOICES)
                        .collect(Collectors.joining(
                                ", ", "use one of ", choices.size() > MAX_LISTED_CHOICES ? ", ..." : "")));
    }
}
