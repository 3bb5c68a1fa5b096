package org.plastigrid.model.mlp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.function.TransferFunctions;

class MlpOptionsTest {
    @ParameterizedTest
    @CsvSource({"3, logsig, 4", "2, tansig, 0", "0, purelin, 4"})
    void sgdFactoryEqualsTheParsedDefaults(int classCount, String output, int hiddenSize) {
        MlpOptions parsed = MlpFixture.of(
                        classCount,
                        "hidden: %s, output: %s, learning_rate: 0.3, epochs: 7".formatted(hiddenSize, output))
                .options();

        assertThat(MlpOptions.ofSgd(
                        hiddenSize == 0 ? List.of() : List.of(hiddenSize), TransferFunctions.getByName(output), 0.3, 7))
                .isEqualTo(parsed);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            hidden, 4, 5
            activation_1, tansig, poslin
            output, logsig, tansig
            trainer, sgd, adam
            batch_size, 1, 2
            goal, 0, 0.1
            momentum, 0.5, 0.9
            weight_decay, 0.1, 0.2
            metaplasticity, none, posterior
            steepness, 1, 2
            targets, range, zero_one
            init, glorot, uniform
            learning_rate, 0.1, 0.2
            class_weight, none, balanced
            shuffle_target, false, true
            """)
    void reportsKeyAsBatchableExactlyIfSignatureIsUnchanged(String key, String first, String second) {
        boolean haveEqualSignatures = createSignature(key + ": " + first).equals(createSignature(key + ": " + second));

        assertThat(new MlpFamily().isBatchableAcross(key)).isEqualTo(haveEqualSignatures);
    }

    private static BatchSignature createSignature(String gridKeys) {
        MlpFixture fixture = MlpFixture.of(3, gridKeys);
        return BatchSignature.of(fixture.options(), fixture.network().datasetShape());
    }
}
