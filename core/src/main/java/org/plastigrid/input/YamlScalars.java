package org.plastigrid.input;

import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Formats text for a generated study file. */
public final class YamlScalars {
    /** Valid without quotes in both block and flow context. A study reads every scalar as text, so digits are safe. */
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9/][\\w./-]*");

    private YamlScalars() {}

    /** Returns a single-line YAML scalar that parses to {@code text}. */
    public static String quote(String text) {
        if (PLAIN.matcher(text).matches() && !text.equalsIgnoreCase("null")) {
            return text;
        }
        DumpSettings settings = DumpSettings.builder()
                .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
                .setSplitLines(false)
                .build();
        return new Dump(settings).dumpToString(text).strip();
    }
}
