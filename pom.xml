<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.gajah</groupId>
  <artifactId>gajah-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Gajah</name>
  <description>A PostgreSQL 18-compatible, durable, transactional database in pure Java.</description>

  <modules>
    <module>storage</module>
    <module>processor</module>
    <module>sql</module>
    <module>decoding</module>
    <module>server</module>
    <module>jdbc</module>
    <module>junit</module>
    <module>cli</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>21</maven.compiler.release>
    <!-- Only a module with a public API turns this off, and gets Javadoc. -->
    <internal>true</internal>
    <jmh.version>1.37</jmh.version>
    <!-- Off: checks against idioms used on purpose, such as comparing interned objects and binding a non-null value by pattern. -->
    <lint.checks>-XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-sources/.* -Xep:ArrayRecordComponent:OFF -Xep:BadInstanceof:OFF -Xep:EnumOrdinal:OFF -Xep:OperatorPrecedence:OFF -Xep:ReferenceEquality:OFF</lint.checks>
    <lint.nullness>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=gajah</lint.nullness>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.postgresql</groupId>
        <artifactId>postgresql</artifactId>
        <version>42.7.15</version>
        <exclusions>
          <exclusion>
            <!-- Only annotations, which an application does not need. -->
            <groupId>org.checkerframework</groupId>
            <artifactId>checker-qual</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <!-- javac needs it to read the annotations on the PostgreSQL driver's classes. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <id>libraries</id>
              <phase>none</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <stripVersion>true</stripVersion>
                <overWriteSnapshots>true</overWriteSnapshots>
                <overWriteReleases>true</overWriteReleases>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <!-- Stack traces keep their line numbers. The names of local variables would be a seventh of the jars. -->
            <debuglevel>source,lines</debuglevel>
            <!-- Tests reach into their own module and those below it. -->
            <useModulePath>false</useModulePath>
            <compilerArgs>
              <!-- Indified string concatenation costs tens of milliseconds at start-up. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>-Xmx1g</argLine>
            <trimStackTrace>false</trimStackTrace>
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- Sources and Javadoc. The launcher builds without them. -->
      <id>documented</id>
      <activation>
        <property>
          <name>!noArchive</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <skip>${internal}</skip>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <bottom>Gajah ${project.version}</bottom>
              <detectOfflineLinks>false</detectOfflineLinks>
              <!-- By files, from below module-info.java: Maven's own JDK may be too old to read the modules' descriptors. -->
              <legacyMode>true</legacyMode>
              <sourcepath>${project.build.sourceDirectory}/gajah</sourcepath>
              <sourceFileExcludes>
                <sourceFileExclude>**/flyway/*</sourceFileExclude>
              </sourceFileExcludes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- It is all tests, and uses those of another module. -->
      <id>reliability</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <modules>
        <module>reliability</module>
      </modules>
    </profile>
    <profile>
      <!-- Real clients against Gajah. Needs PostgreSQL 18's programs and Node.js; .ci/run installs them. -->
      <id>clients</id>
      <modules>
        <module>postgres</module>
        <module>clients</module>
        <module>examples/spring-boot</module>
      </modules>
    </profile>
    <profile>
      <!-- Change streams into PostgreSQL 18, Debezium and Kafka. Needs PostgreSQL's programs; .ci/run installs them. -->
      <id>streams</id>
      <modules>
        <module>postgres</module>
        <module>streams</module>
      </modules>
    </profile>
    <profile>
      <!-- Maven itself may run on an older JDK; it then finds a newer one to compile and test with. -->
      <id>find-jdk</id>
      <activation>
        <jdk>(,21)</jdk>
      </activation>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <!-- Later versions hand module-info.class to the jar tool of Maven's own JDK, which cannot read it. -->
              <artifactId>maven-jar-plugin</artifactId>
              <version>3.1.1</version>
            </plugin>
          </plugins>
        </pluginManagement>
        <plugins>
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <version>3.3.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
                <configuration>
                  <version>[21,)</version>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The format check, Error Prone and NullAway. Needs Maven itself on JDK 21 or later. -->
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing,-serial,-this-escape,-try,-classfile</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${lint.checks} ${lint.nullness}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${lint.checks} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
