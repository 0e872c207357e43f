<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sengi</groupId>
    <artifactId>sengi-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sengi-examples</artifactId>
  <name>Sengi examples</name>

  <dependencies>
    <dependency>
      <groupId>dev.sengi</groupId>
      <artifactId>sengi</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sengi</groupId>
      <artifactId>sengi-jobs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
