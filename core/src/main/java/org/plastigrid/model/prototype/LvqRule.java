package org.plastigrid.model.prototype;

import java.util.Arrays;
import java.util.List;
import org.plastigrid.input.Keyed;

/** Kohonen's rules of learning vector quantization. */
enum LvqRule implements Keyed {
    OLVQ1("olvq1"),
    LVQ1("lvq1"),
    LVQ2_1("lvq2.1"),
    LVQ3("lvq3");

    private final String key;

    LvqRule(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    static List<String> getKeys() {
        return Arrays.stream(values()).map(LvqRule::getKey).toList();
    }

    static LvqRule of(String key) {
        return Keyed.parseKey(LvqRule.class, key);
    }

    /** Whether it updates the two nearest prototypes, for rows in a window around their decision boundary. */
    boolean hasWindow() {
        return this == LVQ2_1 || this == LVQ3;
    }
}
