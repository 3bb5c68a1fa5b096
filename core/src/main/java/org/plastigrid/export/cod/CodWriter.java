package org.plastigrid.export.cod;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.export.CodMetadata;
import org.plastigrid.export.SavedModel;
import org.plastigrid.input.InputException;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.Lattice;
import org.plastigrid.model.prototype.SomParameters;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.study.ModelFamilies;

/** Writes a codebook in the {@code .cod} format of SOM_PAK and LVQ_PAK, with its prototypes in the data's units. */
public final class CodWriter {
    private static final int MIN_DIGIT_COUNT = 7;
    private static final int MAX_DIGIT_COUNT = 17;

    private final SavedModel saved;
    private final CodebookModel codebook;
    private final List<NumberEncoding> inputs;

    /** Throws an {@link InputException} if the format cannot represent the model. */
    public CodWriter(SavedModel saved) {
        if (!(saved.model() instanceof CodebookModel codebookModel)) {
            throw new InputException(
                    "model " + ModelFamilies.of(saved.configuration()).getName()
                            + " has no codebook; --cod requires a competitive, som or lvq model");
        }
        this.saved = saved;
        codebook = codebookModel;
        inputs = saved.preprocessing().encodings().stream()
                .filter(NumberEncoding.class::isInstance)
                .map(NumberEncoding.class::cast)
                .toList();
        List<String> columns = saved.schema().getFields(Schema.Role.INPUT).stream()
                .map(Schema.Field::name)
                .toList();
        if (!inputs.stream().map(NumberEncoding::column).toList().equals(columns)
                || !saved.preprocessing().getInputNames().equals(columns)) {
            throw new InputException(
                    "a .cod file has one value per data column, but the inputs of this model are encoded categories, or"
                            + " come from features, pca or select; use the model file with \"plastigrid predict\", or train"
                            + " on the numeric columns directly");
        }
        Map<String, String> labelsByToken = new HashMap<>();
        for (String label : saved.classes()) {
            String other = labelsByToken.put(CodMetadata.toLabelToken(label), label);
            if (other != null) {
                throw new InputException(
                        "the classes \"%s\" and \"%s\" have the same label in a .cod file, which cannot contain spaces; rename one of them"
                                .formatted(other, label));
            }
        }
    }

    /** Present if other programs, which ignore the scaling in the comments, would compute different distances. */
    public Optional<String> getScalingWarning() {
        return inputs.stream().allMatch(input -> input.factor() == 1)
                ? Optional.empty()
                : Optional.of(
                        "this model scales its inputs before it computes distances. Plastigrid reads the scaling from the"
                                + " file's comments, but other programs ignore it and may find different best matching units;"
                                + " train with \"scaling: none\" for them");
    }

    /** Leaves {@code out} open. */
    public void write(OutputStream out) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        writer.write(inputs.size() + " " + formatTopology() + "\n");
        for (String line : CodMetadata.of(saved, inputs).formatCommentLines()) {
            writer.write(line + "\n");
        }
        for (int unit = 0; unit < codebook.getUnitCount(); unit++) {
            for (int input = 0; input < inputs.size(); input++) {
                writer.write((input == 0 ? "" : " ")
                        + formatValue(inputs.get(input), codebook.prototypes().get(unit, input)));
            }
            writer.write(formatLabelSuffix(unit) + "\n");
        }
        writer.flush();
    }

    private String formatTopology() {
        Lattice lattice = codebook.lattice();
        return lattice == null
                ? "lvq"
                : (lattice.hexagonal() ? "hexa " : "rect ") + lattice.columnCount() + " " + lattice.rowCount()
                        + (SomParameters.isGaussian(saved.configuration()) ? " gaussian" : " bubble");
    }

    private String formatLabelSuffix(int unit) {
        Task task = saved.shape().task();
        if (!task.hasTarget()) {
            return "";
        }
        if (task == Task.CLASSIFICATION) {
            return " " + CodMetadata.toLabelToken(saved.classes().get(codebook.getLabel(unit)));
        }
        return " "
                + (float) saved.preprocessing()
                        .targetScale()
                        .unscaleOutput(codebook.outputs().get(unit, 0));
    }

    /** Formats {@code input} in the data's units, with enough digits that scaling it again gives the same float. */
    private static String formatValue(NumberEncoding encoding, float input) {
        BigDecimal exact = new BigDecimal(encoding.unscaleInput(input));
        int digitCount = MIN_DIGIT_COUNT;
        while (digitCount < MAX_DIGIT_COUNT
                && encoding.scaleValue(exact.round(new MathContext(digitCount)).doubleValue()) != input) {
            digitCount++;
        }
        return exact.round(new MathContext(digitCount)).stripTrailingZeros().toPlainString();
    }
}
