package org.plastigrid.study;

import java.util.HashSet;
import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.DataProfile;
import org.plastigrid.parameter.DefaultsVersion;

/** Configurations for tests that have no data file. */
public final class ConfigurationFixtures {
    private ConfigurationFixtures() {}

    /** @param keys the entries of a {@code grid}, such as {@code hidden: 4, epochs: 1} */
    public static Configuration parseConfiguration(String keys, DatasetShape shape) {
        GridSpec spec = GridSpec.from(ConfigNode.parse("{" + keys + "}", "study.yaml"), DefaultsVersion.V1)
                .get(0);
        return new Grid(
                        List.of(new GridResolver(spec, shape, DataProfile.DEFAULT, new HashSet<>()).resolveBlocks()),
                        "study.yaml")
                .get(0);
    }
}
