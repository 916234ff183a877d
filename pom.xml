<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.steward</groupId>
  <artifactId>steward</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Steward</name>
  <description>A self-hosted personal agent that answers every write with a verified receipt.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>connectors</module>
    <module>ios-contract</module>
    <module>testkit</module>
    <module>policy</module>
    <module>domain-kit</module>
    <module>finance-mcp</module>
    <module>life-mcp</module>
    <module>phone</module>
    <module>runtime</module>
    <module>ops</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <quarkus.version>3.33.2</quarkus.version>
    <mcp.version>2.2.0</mcp.version>
    <langchain4j.version>1.24.0</langchain4j.version>
    <test.jvm>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.jvm>
    <postgres.version>17.11.0</postgres.version>
    <!-- Tests with these tags need more than a JDK, or more than minutes. -->
    <excludedGroups>node,long</excludedGroups>
    <test.timeout>5m</test.timeout>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.bouncycastle</groupId>
        <artifactId>bc-jdk18on-bom</artifactId>
        <version>1.87</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-bom</artifactId>
        <version>${quarkus.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- WebAuthn4J brings Jackson 3, which shares these with Jackson 2 and needs them newer than Quarkus has them. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-annotations</artifactId>
        <version>2.22</version>
      </dependency>
      <dependency>
        <groupId>io.projectreactor</groupId>
        <artifactId>reactor-core</artifactId>
        <version>3.9.0</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>connectors</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>policy</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>domain-kit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>finance-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>life-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>ios-contract</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.steward</groupId>
        <artifactId>testkit</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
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
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <parameters>true</parameters>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <!-- With the server's own compiler and collector a JVM leaves a core free, for a second one. -->
          <argLine>${test.jvm}</argLine>
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <junit.jupiter.execution.timeout.default>${test.timeout}</junit.jupiter.execution.timeout.default>
            <!-- Without it, every reply of a simulator is held back for 40 ms. -->
            <sun.net.httpserver.nodelay>true</sun.net.httpserver.nodelay>
            <!-- As the launcher does, so that a restart does not check the schema again. -->
            <steward.build>test</steward.build>
            <junit.jupiter.execution.timeout.thread.mode.default>SEPARATE_THREAD</junit.jupiter.execution.timeout.thread.mode.default>
          </systemPropertyVariables>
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
  </build>

  <profiles>
    <!-- Error Prone on all code, NullAway on source alone. Off by default, to keep a first start quick. -->
    <profile>
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -Xep:MissingSummary:OFF</errorprone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <proc combine.self="override"/>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone} -Xep:NullAway:WARN -XepOpt:NullAway:AnnotatedPackages=dev.steward</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Adds the tests that drive the server with Node programs. -->
    <profile>
      <id>node</id>
      <properties>
        <excludedGroups>long</excludedGroups>
      </properties>
    </profile>
    <!-- Only the long fault runs. -->
    <profile>
      <id>long</id>
      <properties>
        <groups>long</groups>
        <excludedGroups>node</excludedGroups>
        <test.timeout>12h</test.timeout>
      </properties>
    </profile>
  </profiles>
</project>
