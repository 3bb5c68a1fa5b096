package org.plastigrid.export;

import static org.plastigrid.export.FieldChecks.requireDistinct;
import static org.plastigrid.export.FieldChecks.requireEqual;
import static org.plastigrid.export.FieldChecks.requireRange;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.preprocess.features.FeatureValidator;
import org.plastigrid.study.ModelFamilies;

/**
 * Checks that the fields of a stored model are in range and agree with each other. Each failure is an {@link
 * InputException}. {@link ModelFamily#restore} checks the dimensions of the learned arrays.
 */
final class ModelValidator {
    private ModelValidator() {}

    static void validate(
            Configuration configuration,
            DatasetShape shape,
            Schema schema,
            List<String> classes,
            FittedPreprocessing preprocessing) {
        validateConfiguration(configuration);
        ModelFamily family = ModelFamilies.of(configuration);
        if (!family.supportsTask(shape.task())) {
            throw new InputException("problem.task is %s, which configuration.model %s does not support"
                    .formatted(DtoJson.getSpelling(shape.task()), family.getName()));
        }
        validateClasses("problem.task", shape.task(), classes);
        requireEqual("problem.classes", shape.classCount(), "the length of classes", classes.size());
        requireRange("problem.positive", shape.positiveClass(), 0, classes.size() == 2 ? 1 : 0);
        requireRange("problem.training_rows", shape.trainingRowCount(), 0, SizeLimits.MAX_ROW_COUNT);
        validateSchema(schema);
        Optional<FeatureExtractor> features = Optional.ofNullable(preprocessing.featureExtractor());
        FeatureValidator.validate(
                features,
                configuration,
                shape.inputKind() == DatasetShape.InputKind.IMAGES,
                schema.getFields(Schema.Role.INPUT).size());
        PreprocessingValidator.validate(preprocessing, schema);
        requireEqual(
                "problem.inputs",
                shape.inputCount(),
                "the input count of preprocessing",
                preprocessing.getInputCount());
    }

    static void validateClasses(String taskField, Task task, List<String> classes) {

        boolean isClassification = task == Task.CLASSIFICATION;
        requireRange(
                "the length of classes, where " + taskField + " is " + DtoJson.getSpelling(task) + ",",
                classes.size(),
                isClassification ? 2 : 0,
                isClassification ? SizeLimits.MAX_CLASS_COUNT : 0);
        requireDistinct("classes", classes);
    }

    static void validateSchema(Schema schema) {
        requireRange(
                "the input count of schema.fields",
                schema.getFields(Schema.Role.INPUT).size(),
                1,
                SizeLimits.MAX_COLUMN_COUNT);
        requireDistinct(
                "schema.fields",
                schema.fields().stream().map(Schema.Field::name).toList());
    }

    /** Each value must be one that its key accepts in a study. Families declare some keys with different ranges. */
    private static void validateConfiguration(Configuration configuration) {
        if (configuration.find(ModelFamilies.MODEL).isEmpty()) {
            throw new InputException("configuration.model is missing");
        }
        validateValue(configuration, ModelFamilies.MODEL);
        ModelFamilies.of(configuration).getParameters().forEach(parameter -> validateValue(configuration, parameter));
    }

    private static <T> void validateValue(Configuration configuration, Parameter<T> parameter) {
        configuration.find(parameter).ifPresent(value -> {
            boolean isValid;
            try {
                isValid = parameter
                        .getType()
                        .parse(ConfigNode.ofMap(Map.of("value", value), "model", "")
                                .find("value")
                                .orElseThrow())
                        .equals(value);
            } catch (InputException _) {
                isValid = false;
            }
            if (!isValid) {
                throw new InputException("configuration.%s is \"%s\", but the key takes %s"
                        .formatted(
                                parameter.getName(), value, parameter.getType().description()));
            }
        });
    }
}
