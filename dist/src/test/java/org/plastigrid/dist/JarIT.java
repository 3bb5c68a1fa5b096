package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class JarIT {
    @Test
    void relocatesBundledLibrariesAndExcludesSpark() throws IOException {
        try (JarFile jar = new JarFile(WorkspaceFixture.JAR.toFile())) {
            assertThat(jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class"))
                            .map(name -> name.replaceFirst("^META-INF/versions/\\d+/", "")
                                    .replaceFirst("[^/]*$", ""))
                            .distinct())
                    .contains("org/plastigrid/shaded/codehaus/janino/")
                    .allSatisfy(packagePath -> assertThat(packagePath)
                            .startsWith("org/plastigrid/")
                            .doesNotContain("/hadoop/", "/apache/spark/", "/scala/"));
        }
    }

    @Test
    void mergesDataFormatServicesAndRegistersNoImageIoPlugin() throws IOException {
        try (JarFile jar = new JarFile(WorkspaceFixture.JAR.toFile())) {
            JarEntry formats = jar.getJarEntry("META-INF/services/org.plastigrid.data.read.DataFormat");

            assertThat(new String(jar.getInputStream(formats).readAllBytes(), StandardCharsets.UTF_8).lines())
                    .contains("org.plastigrid.data.read.format.MatFormat", "org.plastigrid.spark.io.ParquetDataFormat");
            assertThat(jar.stream().map(JarEntry::getName))
                    .noneMatch(name -> name.startsWith("META-INF/services/javax.imageio"));
        }
    }
}
