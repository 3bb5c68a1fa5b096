package org.plastigrid.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Schema;
import org.plastigrid.export.ModelFileDto.FieldDto;
import org.plastigrid.export.ModelFileDto.MatrixDto;
import org.plastigrid.export.ModelFileDto.ProvenanceDto;
import org.plastigrid.export.ModelFileDto.SchemaDto;
import org.plastigrid.export.ModelFileDto.ShapeDto;
import org.plastigrid.export.PreprocessingDto.CategoryEncodingDto;
import org.plastigrid.export.PreprocessingDto.EncodingDto;
import org.plastigrid.export.PreprocessingDto.FeaturesDto;
import org.plastigrid.export.PreprocessingDto.GaborDto;
import org.plastigrid.export.PreprocessingDto.NumberEncodingDto;
import org.plastigrid.export.PreprocessingDto.PcaDto;
import org.plastigrid.export.PreprocessingDto.PixelsDto;
import org.plastigrid.export.PreprocessingDto.ReductionDto;
import org.plastigrid.export.PreprocessingDto.SelectionDto;
import org.plastigrid.export.PreprocessingDto.SpectrumDto;
import org.plastigrid.export.PreprocessingDto.TargetScaleDto;
import org.plastigrid.preprocess.CategoryEncoding;
import org.plastigrid.preprocess.ColumnEncoding;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.TargetScale;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.preprocess.features.GaborExtractor;
import org.plastigrid.preprocess.features.PixelExtractor;
import org.plastigrid.preprocess.features.SpectrumExtractor;

/** Maps domain records to DTOs and back, so that their Java names reach no file. Arrays are shared, not copied. */
final class DtoMapper {
    private DtoMapper() {}

    static ProvenanceDto toDto(Provenance provenance) {
        return new ProvenanceDto(
                provenance.plastigridVersion(),
                provenance.arithmeticVersion(),
                provenance.dataset(),
                provenance.dataSha256(),
                provenance.configId(),
                provenance.seed(),
                provenance.fold(),
                provenance.usesAllRows(),
                provenance.epochCount(),
                provenance.metrics());
    }

    static Provenance fromDto(ProvenanceDto dto) {
        return new Provenance(
                dto.plastigridVersion(),
                dto.arithmeticVersion(),
                dto.dataset(),
                dto.dataSha256(),
                dto.configId(),
                dto.seed(),
                dto.fold(),
                dto.usesAllRows(),
                dto.epochCount(),
                dto.metrics());
    }

    static ShapeDto toDto(DatasetShape shape) {
        return new ShapeDto(
                shape.task(),
                shape.classCount(),
                shape.positiveClass(),
                shape.inputCount(),
                shape.trainingRowCount(),
                shape.inputKind());
    }

    static DatasetShape fromDto(ShapeDto dto) {
        return new DatasetShape(
                dto.task(),
                dto.classCount(),
                dto.positiveClassIndex(),
                dto.inputCount(),
                dto.trainingRowCount(),
                Objects.requireNonNullElse(dto.inputKind(), DatasetShape.InputKind.TABLE));
    }

    static SchemaDto toDto(Schema schema) {
        return new SchemaDto(
                schema.fields().stream()
                        .map(field -> new FieldDto(
                                field.name(),
                                field.role(),
                                field.categorical(),
                                field.verbatimLabels().isEmpty() ? null : field.verbatimLabels()))
                        .toList(),
                schema.hasColumnNames());
    }

    static Schema fromDto(SchemaDto dto) {
        return new Schema(
                dto.fields().stream()
                        .map(field -> new Schema.Field(
                                field.name(),
                                field.role(),
                                field.isCategorical(),
                                Objects.requireNonNullElse(field.verbatimLabels(), List.of())))
                        .toList(),
                dto.hasColumnNames());
    }

    static Map<String, MatrixDto> toDtos(Map<String, Matrix> arrays) {
        return mapValues(arrays, matrix -> new MatrixDto(matrix.rows(), matrix.columns(), matrix.values()));
    }

    static Map<String, Matrix> fromDtos(Map<String, MatrixDto> dtos) {
        return mapValues(dtos, dto -> new Matrix(dto.rowCount(), dto.columnCount(), dto.values()));
    }

    static PreprocessingDto toDto(FittedPreprocessing preprocessing) {
        FeatureExtractor features = preprocessing.featureExtractor();
        TargetScale target = preprocessing.targetScale();
        return new PreprocessingDto(
                features == null ? null : toDto(features),
                preprocessing.encodings().stream().map(DtoMapper::toEncodingDto).toList(),
                preprocessing.reductions().stream().map(DtoMapper::toDto).toList(),
                new TargetScaleDto(target.low(), target.range(), target.maxLog()));
    }

    static FittedPreprocessing fromDto(PreprocessingDto dto) {
        FeaturesDto features = dto.features();
        List<ReductionDto> reductions = Objects.requireNonNullElse(dto.reductions(), List.of());
        TargetScaleDto target = dto.target();
        return new FittedPreprocessing(
                features == null ? null : fromDto(features),
                dto.encodings().stream().map(DtoMapper::fromEncodingDto).toList(),
                reductions.stream().map(DtoMapper::fromDto).toList(),
                new TargetScale(target.low(), target.range(), target.maxLog()));
    }

    static NumberEncodingDto toDto(NumberEncoding number) {
        return new NumberEncodingDto(
                number.column(), number.fill(), number.low(), number.high(), number.centre(), number.factor());
    }

    static NumberEncoding fromDto(NumberEncodingDto dto) {
        return new NumberEncoding(dto.column(), dto.fill(), dto.low(), dto.high(), dto.centre(), dto.factor());
    }

    private static EncodingDto toEncodingDto(ColumnEncoding encoding) {
        return switch (encoding) {
            case NumberEncoding number -> toDto(number);
            case CategoryEncoding category ->
                new CategoryEncodingDto(category.column(), category.levels(), category.fill());
        };
    }

    private static ColumnEncoding fromEncodingDto(EncodingDto dto) {
        return switch (dto) {
            case NumberEncodingDto number -> fromDto(number);
            case CategoryEncodingDto category ->
                new CategoryEncoding(category.column(), category.levels(), category.fillIndex());
        };
    }

    private static FeaturesDto toDto(FeatureExtractor features) {
        return switch (features) {
            case GaborExtractor gabor ->
                new GaborDto(
                        gabor.scaleCount(),
                        gabor.angleCount(),
                        gabor.frequency(),
                        gabor.reflectsEdges(),
                        gabor.imageSize());
            case SpectrumExtractor _ -> new SpectrumDto();
            case PixelExtractor pixels -> new PixelsDto(pixels.imageSize());
        };
    }

    private static FeatureExtractor fromDto(FeaturesDto dto) {
        return switch (dto) {
            case GaborDto gabor ->
                new GaborExtractor(
                        gabor.scaleCount(),
                        gabor.angleCount(),
                        gabor.frequency(),
                        gabor.reflectsEdges(),
                        gabor.imageSize());
            case SpectrumDto _ -> new SpectrumExtractor();
            case PixelsDto pixels -> new PixelExtractor(pixels.imageSize());
        };
    }

    private static ReductionDto toDto(DimensionReduction reduction) {
        return switch (reduction) {
            case PcaProjection pca -> new PcaDto(pca.mean(), pca.varianceFractions(), pca.axes());
            case FeatureSelection selection ->
                new SelectionDto(selection.order(), selection.errors(), selection.getWidth());
        };
    }

    private static DimensionReduction fromDto(ReductionDto dto) {
        return switch (dto) {
            case PcaDto pca -> new PcaProjection(pca.mean(), pca.varianceRatios(), pca.axes());
            case SelectionDto selection ->
                new FeatureSelection(selection.order(), selection.errors(), selection.selectedCount());
        };
    }

    /** Preserves the order of the keys, which is their order in the file. */
    private static <T, R> Map<String, R> mapValues(Map<String, T> source, Function<T, R> mapper) {
        Map<String, R> result = new LinkedHashMap<>();
        source.forEach((key, value) -> result.put(key, mapper.apply(value)));
        return result;
    }
}
