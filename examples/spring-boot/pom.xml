<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>
  <groupId>dev.gajah</groupId>
  <artifactId>gajah-example-spring-boot</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <description>A small shop on Spring Boot, Flyway and Hibernate, whose tests each get their own database.</description>

  <properties>
    <java.version>21</java.version>
    <gajah.version>0.1.0-SNAPSHOT</gajah.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gajah</groupId>
      <artifactId>gajah-jdbc</artifactId>
      <version>${gajah.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gajah</groupId>
      <artifactId>gajah-junit</artifactId>
      <version>${gajah.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
