<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.plastigrid</groupId>
    <artifactId>plastigrid-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>plastigrid-spark-jobs</artifactId>
  <description>The commands, the Spark jobs and the result directory, as one jar for spark-submit</description>

  <dependencies>
    <dependency>
      <groupId>org.plastigrid</groupId>
      <artifactId>plastigrid-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>

    <!-- The oldest Spark that the jar runs on, and the Parquet that ships with it. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.2.1</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-hadoop</artifactId>
      <version>1.17.0</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>node_modules/echarts</directory>
        <targetPath>org/plastigrid/spark/report/echarts</targetPath>
        <includes>
          <include>dist/echarts.min.js</include>
          <include>LICENSE</include>
          <include>NOTICE</include>
          <include>licenses/*</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <!-- The report's chart library. Its Maven repackagings lag behind its releases. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>npm</executable>
              <!-- Unlike "npm ci", this does nothing if node_modules matches package-lock.json. -->
              <commandlineArgs>install --no-save</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Spark needs the launcher's options. Tests keep the bounds checks. -->
          <argLine>"@${maven.multiModuleProjectDirectory}/conf/jvm.options" -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=2 ${argLine}</argLine>
          <additionalClasspathElements>
            <element>${project.basedir}/src/test/resources/released/0.1.0/own-function/bent.jar</element>
          </additionalClasspathElements>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/plastigrid.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <!-- A cluster brings its own versions of these. JarIT fails on a library that is not listed. -->
              <relocations>
                <relocation>
                  <pattern>ch.randelshofer</pattern>
                  <shadedPattern>org.plastigrid.shaded.randelshofer</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.adobe</pattern>
                  <shadedPattern>org.plastigrid.shaded.adobe</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.drew</pattern>
                  <shadedPattern>org.plastigrid.shaded.drew</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.aalto</pattern>
                  <shadedPattern>org.plastigrid.shaded.aalto</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.dhatim</pattern>
                  <shadedPattern>org.plastigrid.shaded.dhatim</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>org.plastigrid.shaded.gson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.protobuf</pattern>
                  <shadedPattern>org.plastigrid.shaded.protobuf</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.twelvemonkeys</pattern>
                  <shadedPattern>org.plastigrid.shaded.twelvemonkeys</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>de.siegmar</pattern>
                  <shadedPattern>org.plastigrid.shaded.siegmar</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>org.plastigrid.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.codehaus</pattern>
                  <shadedPattern>org.plastigrid.shaded.codehaus</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.hipparchus</pattern>
                  <shadedPattern>org.plastigrid.shaded.hipparchus</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml</pattern>
                  <shadedPattern>org.plastigrid.shaded.snakeyaml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>org.plastigrid.shaded.picocli</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>us.hebi</pattern>
                  <shadedPattern>org.plastigrid.shaded.hebi</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <!-- The xlsx reader names its XML parser, which must not become the whole JVM's. -->
                <filter>
                  <artifact>com.fasterxml:aalto-xml</artifact>
                  <excludes>
                    <exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
                <!-- The TIFF reader is instantiated directly, and must not replace ImageIO's for the whole JVM. -->
                <filter>
                  <artifact>com.twelvemonkeys.imageio:*</artifact>
                  <excludes>
                    <exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>ch.randelshofer:fastdoubleparser</artifact>
                  <excludes>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>org.plastigrid.spark.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
