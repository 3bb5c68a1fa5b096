package org.plastigrid.export;

import java.util.List;
import org.plastigrid.export.onnx.OnnxModelWriter;
import org.plastigrid.input.InputException;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.OnnxExportable;
import org.plastigrid.study.ModelFamilies;

/**
 * A model and its preprocessing as an ONNX file.
 *
 * @param signature one line per input and output
 */
public record Onnx(byte[] bytes, List<String> signature) {
    /** Throws an {@link InputException} if ONNX cannot express the model or its preprocessing. */
    public static Onnx of(SavedModel saved) {
        if (!(saved.model() instanceof OnnxExportable model
                && saved.shape().task().hasTarget())) {
            throw new InputException("model %s cannot be exported as ONNX; use \"plastigrid predict\" with it%s"
                    .formatted(
                            ModelFamilies.of(saved.configuration()).getName(),
                            saved.model() instanceof CodebookModel ? ", or export it with --cod" : ""));
        }
        if (saved.preprocessing().featureExtractor() != null) {
            throw new InputException("a model of images, or with features gabor or spectrum, cannot be exported as"
                    + " ONNX; use \"plastigrid predict\" with it");
        }
        OnnxModelWriter writer = new OnnxModelWriter(
                saved.schema(),
                saved.readOptions().mergeOptions(),
                saved.preprocessing(),
                model.getInferenceOps(),
                saved.classes());
        OnnxMetadataDto metadata = new OnnxMetadataDto(
                writer.listNumericColumns(),
                writer.listCategoricalColumns(),
                saved.classes(),
                saved.configuration().values(),
                DtoMapper.toDto(saved.provenance()));
        return new Onnx(
                writer.serializeModel(saved.provenance().plastigridVersion(), metadata.toProperties()),
                writer.getSignature());
    }
}
