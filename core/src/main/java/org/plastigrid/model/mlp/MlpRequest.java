package org.plastigrid.model.mlp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;

/** A {@link TrainingRequest} whose configuration is typed. */
public record MlpRequest(
        MlpOptions options,
        DatasetShape datasetShape,
        RandomStreams randomStreams,
        Examples examples,
        @Nullable Examples validation,
        TrainingRequest.@Nullable EpochListener epochListener) {

    /** Converts {@code requests}, and calls {@code parser} once for each distinct configuration. */
    public static List<MlpRequest> fromAll(List<TrainingRequest> requests, Function<Configuration, MlpOptions> parser) {
        Map<Configuration, MlpOptions> cache = new HashMap<>();
        return requests.stream()
                .map(request -> new MlpRequest(
                        cache.computeIfAbsent(request.configuration(), parser),
                        request.datasetShape(),
                        request.randomStreams(),
                        request.examples(),
                        request.validation(),
                        request.epochListener()))
                .toList();
    }
}
