package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Weka's attribute-relation format, with dense or sparse rows, and KEEL's variant, which declares inputs and outputs. */
final class ArffCursor implements RowCursor {
    private static final int OMITTED = -1;
    private static final int TYPE_FIELD = 2;
    private static final String EXPECTED_DECLARATION =
            "expected \"@attribute NAME TYPE\" or \"@data\"; correct this line";
    private static final String KEEL_MISSING = "<null>";

    private final WhitespaceTokenizer tokenizer;
    private final FileSchema schema;

    /** The declared labels of each attribute, or none. */
    private final List<DeclaredLabels> labels = new ArrayList<>();

    /** The value of each attribute in a sparse row that omits it: 0, or the first label. */
    private final List<String> omittedValues = new ArrayList<>();

    private final List<FileSchema.ColumnHeader> attributes = new ArrayList<>();

    /** The attribute index of each column. KEEL's attributes without a role are not columns. */
    private final int[] attributeByColumn;

    private final int[] fieldByAttribute;
    private RecordBuffer row = new RecordBuffer();

    ArffCursor(ValidatingReader text) throws IOException {
        tokenizer = new WhitespaceTokenizer(text, text.getLocation(), WhitespaceTokenizer.Syntax.ARFF);
        tokenizer.setCommentField(TYPE_FIELD);
        BitSet inputs = new BitSet();
        BitSet outputs = new BitSet();
        for (RecordBuffer line = readDeclaration();
                !line.getText(0).equalsIgnoreCase("@data");
                line = readDeclaration()) {
            switch (line.getText(0).toLowerCase(Locale.ROOT)) {
                case "@relation" -> {}
                case "@input", "@inputs" -> addAttributes(line, inputs);
                case "@output", "@outputs" -> addAttributes(line, outputs);
                case "@attribute" -> {
                    if (line.getFieldCount() <= TYPE_FIELD) {
                        throw tokenizer.createError(EXPECTED_DECLARATION);
                    }
                    attributes.add(parseAttribute(line));
                    SizeLimits.checkColumnCount(attributes.size(), getLocation());
                }
                default -> throw tokenizer.createError(EXPECTED_DECLARATION);
            }
        }
        if (attributes.isEmpty()) {
            throw tokenizer.createError("no @attribute comes before @data; declare the columns");
        }
        fieldByAttribute = new int[attributes.size()];
        // An unquoted % may be part of a string or of a declared label.
        boolean percentIsText = attributes.getLast().type() == FileSchema.DeclaredType.UNDECLARED
                || labels.getLast().getLabels().stream().anyMatch(label -> label.contains("%"));
        tokenizer.setCommentField(percentIsText ? -1 : fieldByAttribute.length - 1);

        String description = inputs.isEmpty() && outputs.isEmpty() ? "ARFF" : "KEEL data";
        completeRoles(inputs, outputs);
        attributeByColumn = IntStream.range(0, fieldByAttribute.length)
                .filter(attribute -> inputs.get(attribute) || outputs.get(attribute))
                .toArray();
        int omittedCount = fieldByAttribute.length - attributeByColumn.length;
        schema = new FileSchema(
                description,
                Arrays.stream(attributeByColumn).mapToObj(attributes::get).toList(),
                true,
                outputs.isEmpty() ? -1 : Arrays.binarySearch(attributeByColumn, outputs.nextSetBit(0)),
                FileSchema.RowStructure.TABLE,
                omittedCount == 0
                        ? List.of()
                        : List.of(
                                "excluded " + omittedCount + " attribute(s) that neither @inputs nor @outputs lists"));
    }

    private void addAttributes(RecordBuffer line, BitSet role) {
        List<String> names =
                attributes.stream().map(FileSchema.ColumnHeader::name).toList();
        for (String name : line.getFields().subList(1, line.getFieldCount())) {
            int attribute = names.indexOf(name);
            if (attribute < 0) {
                throw tokenizer.createError("%s lists \"%s\", which no @attribute above it declares; %s"
                        .formatted(line.getText(0), name, InputException.suggestAlternatives(name, names)));
            }
            role.set(attribute);
        }
    }

    /** An undeclared role gets the remaining attributes. If neither is declared, the last attribute is the output. */
    private void completeRoles(BitSet inputs, BitSet outputs) {
        if (outputs.isEmpty()) {
            outputs.set(inputs.isEmpty() ? fieldByAttribute.length - 1 : 0, fieldByAttribute.length);
            outputs.andNot(inputs);
        }
        if (inputs.isEmpty()) {
            inputs.set(0, fieldByAttribute.length);
        }
        if (outputs.cardinality() > 1) {
            throw tokenizer.createError(
                    "the KEEL file has " + outputs.cardinality()
                            + " outputs, but a study has one target; list one attribute after @outputs, and the inputs after @inputs");
        }
    }

    static boolean matchesHead(ValidatingReader text) {
        return text.getHead()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("%"))
                .findFirst()
                .map(line -> line.toLowerCase(Locale.ROOT).matches("@(relation|attribute)\\b.*"))
                .orElse(text.getHead().startsWith("%"));
    }

    private RecordBuffer readDeclaration() throws IOException {
        RecordBuffer line = tokenizer.next();
        if (line == null) {
            throw tokenizer.createError("the ARFF file ends before @data; it is truncated, or in another format");
        }
        return line;
    }

    private FileSchema.ColumnHeader parseAttribute(RecordBuffer line) {
        // KEEL writes a range after the type, as in real[0, 1].
        String type = line.getText(2).toLowerCase(Locale.ROOT).replaceFirst("\\[.*", "");
        boolean isKnownType =
                List.of("numeric", "real", "integer", "string", "date").contains(type);
        boolean nominal = tokenizer.hasBrace()
                && tokenizer.getRawLine().contains("}")
                && (!isKnownType || tokenizer.getRawLine().stripTrailing().endsWith("}"));
        if (!nominal && !isKnownType) {
            throw tokenizer.createError(
                    "unknown attribute type \"" + line.getText(2) + "\"; use numeric, string, date or {labels}");
        }
        labels.add(
                new DeclaredLabels(nominal ? line.getFields().subList(TYPE_FIELD, line.getFieldCount()) : List.of()));
        FileSchema.DeclaredType declaredType = type.equals("string") || type.equals("date")
                ? FileSchema.DeclaredType.UNDECLARED
                : FileSchema.DeclaredType.NUMERIC;
        omittedValues.add(nominal ? line.getText(2) : declaredType == FileSchema.DeclaredType.NUMERIC ? "0" : "");
        return new FileSchema.ColumnHeader(
                line.getText(1), nominal ? FileSchema.DeclaredType.CATEGORICAL : declaredType);
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        RecordBuffer next = tokenizer.next();
        if (next == null) {
            return false;
        }
        row = next;
        if (tokenizer.isBraced()) {
            indexSparseFields();
        } else if (row.getFieldCount() == fieldByAttribute.length) {
            Arrays.setAll(fieldByAttribute, attribute -> attribute);
        } else {
            throw tokenizer.createError("has " + row.getFieldCount() + " values, but " + fieldByAttribute.length
                    + " attributes are declared; write ? for a missing value, and quote one with spaces");
        }
        for (int attribute = 0; attribute < fieldByAttribute.length; attribute++) {
            if (fieldByAttribute[attribute] != OMITTED
                    && !labels.get(attribute).getLabels().isEmpty()) {
                checkLabel(attribute);
            }
        }
        return true;
    }

    private void indexSparseFields() {
        Arrays.fill(fieldByAttribute, OMITTED);
        for (int field = 0; field < row.getFieldCount(); field += 2) {
            double index = row.getNumber(field, '.');
            if (!(index >= 0 && index < fieldByAttribute.length && index == Math.rint(index))
                    || field + 1 == row.getFieldCount()
                    || fieldByAttribute[(int) index] != OMITTED) {
                throw tokenizer.createError(
                        "\"" + row.getText(field) + "\" does not start a new pair of an index from 0 to "
                                + (fieldByAttribute.length - 1) + " and a value; correct the row");
            }
            fieldByAttribute[(int) index] = field + 1;
        }
        if (tokenizer.getRawLine().indexOf('}') < 0) {
            throw tokenizer.createError("the sparse row has no closing brace; the file may be truncated");
        }
    }

    private void checkLabel(int attribute) {
        String label = getValue(attribute);
        DeclaredLabels declared = labels.get(attribute);
        if (!label.isEmpty() && declared.findLabel(label) == null) {
            throw tokenizer.createError("\"%s\" is not declared for the attribute \"%s\"; %s"
                    .formatted(
                            label,
                            attributes.get(attribute).name(),
                            InputException.suggestAlternatives(label, new TreeSet<>(declared.getLabels()))));
        }
    }

    @Override
    public double getNumber(int column) {
        int attribute = attributeByColumn[column];
        return fieldByAttribute[attribute] == OMITTED
                ? NumberParser.parse(omittedValues.get(attribute))
                : row.getNumber(fieldByAttribute[attribute], '.');
    }

    @Override
    public String getText(int column) {
        return getValue(attributeByColumn[column]);
    }

    /** Empty if the value is missing. */
    private String getValue(int attribute) {
        String text = fieldByAttribute[attribute] == OMITTED
                ? omittedValues.get(attribute)
                : row.getText(fieldByAttribute[attribute]);
        if (text.equals("?")) {
            return "";
        }
        String label = labels.get(attribute).findLabel(text);
        if (label != null) {
            return label;
        }
        return text.equals(KEEL_MISSING) && attributes.get(attribute).type() != FileSchema.DeclaredType.UNDECLARED
                ? ""
                : text;
    }

    @Override
    public String getLocation() {
        return tokenizer.getLocation();
    }

    @Override
    public void close() throws IOException {
        tokenizer.close();
    }
}
