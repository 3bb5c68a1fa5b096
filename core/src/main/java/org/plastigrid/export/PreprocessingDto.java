package org.plastigrid.export;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of a model's fitted preprocessing. {@link DtoJson} has the {@code kind} of each subtype. */
record PreprocessingDto(
        @SerializedName("features") @OptionalField @Nullable FeaturesDto features,
        @SerializedName("encodings") List<EncodingDto> encodings,

        @SerializedName("reductions") @OptionalField @Nullable
        List<ReductionDto> reductions,

        @SerializedName("target") TargetScaleDto target) {

    sealed interface FeaturesDto permits GaborDto, SpectrumDto, PixelsDto {}

    record GaborDto(
            @SerializedName("scales") int scaleCount,
            @SerializedName("angles") int angleCount,
            @SerializedName("frequency") double frequency,
            @SerializedName("reflects") boolean reflectsEdges,
            @SerializedName("image_size") int imageSize)
            implements FeaturesDto {}

    record SpectrumDto() implements FeaturesDto {}

    record PixelsDto(@SerializedName("image_size") int imageSize) implements FeaturesDto {}

    sealed interface EncodingDto permits NumberEncodingDto, CategoryEncodingDto {}

    record NumberEncodingDto(
            @SerializedName("column") String column,
            @SerializedName("fill") double fill,
            @SerializedName("low") double low,
            @SerializedName("high") double high,
            @SerializedName("centre") double centre,
            @SerializedName("factor") double factor)
            implements EncodingDto {}

    record CategoryEncodingDto(
            @SerializedName("column") String column,
            @SerializedName("levels") List<String> levels,
            @SerializedName("fill") int fillIndex)
            implements EncodingDto {}

    sealed interface ReductionDto permits PcaDto, SelectionDto {}

    record PcaDto(
            @SerializedName("mean") double[] mean,
            @SerializedName("shares") double[] varianceRatios,
            @SerializedName("axes") double[][] axes)
            implements ReductionDto {}

    record SelectionDto(
            @SerializedName("order") int[] order,
            @SerializedName("errors") double[] errors,
            @SerializedName("width") int selectedCount)
            implements ReductionDto {}

    /** {@code max_log} exists since format version 2. */
    record TargetScaleDto(
            @SerializedName("low") double low,
            @SerializedName("range") double range,

            @SerializedName("max_log") @OptionalField @Nullable
            Double maxLog) {}
}
