package org.plastigrid.data.read.format;

import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.input.InputException;

/** Rejects the three-row header of Orange, whose rows of types and roles would be read as data. */
final class OrangeHeader {
    private static final Pattern TYPE = Pattern.compile("[cdst]|continuous|discrete|string|text|time");

    /** A discrete column may list its values, and any column may omit its type. */
    private static final Pattern TYPE_OR_VALUES = Pattern.compile(TYPE + "||.+ .+");

    private static final Pattern ROLES = Pattern.compile("(?:(?:class|meta|ignore|weight|[cmiw]|\\S+=\\S+)(?: +|$))*+");
    private static final Pattern ROLE_NAME = Pattern.compile("\\b(class|meta|ignore|weight)\\b");

    private OrangeHeader() {}

    /** {@code rows} are the first rows of a table, without the blank ones. */
    static void checkAbsent(List<RecordBuffer> rows, String file) {
        if (rows.size() < 3) {
            return;
        }
        RecordBuffer types = rows.get(1);
        // Either row may be blank, and is then absent from the list.
        long typesLine = rows.getFirst().getLineNumber() + 1;
        RecordBuffer roles = types.getLineNumber() > typesLine ? types : rows.get(2);
        boolean hasTypes = types.getLineNumber() == typesLine;
        boolean hasRoles = roles.getLineNumber() == typesLine + 1;
        boolean validRoles = hasRoles && allFieldsMatch(roles, ROLES);
        boolean namedRole = validRoles
                && roles.getFields().stream().anyMatch(ROLE_NAME.asPredicate())
                && (!hasTypes || allFieldsMatch(types, TYPE_OR_VALUES));
        boolean onlyTypes = hasTypes
                && allFieldsMatch(types, TYPE)
                && (!hasRoles || (validRoles && roles.countNonEmptyFields() < types.getFieldCount()));
        if (namedRole || onlyTypes) {
            throw new InputException(
                    file + ":" + typesLine,
                    "lines %d and %d are the extra header rows of an Orange table, with column types and roles; remove both, and set target, ignore and categorical to match them"
                            .formatted(typesLine, typesLine + 1));
        }
    }

    private static boolean allFieldsMatch(RecordBuffer row, Pattern pattern) {
        return row.getFields().stream().allMatch(pattern.asMatchPredicate());
    }
}
