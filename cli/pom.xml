<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sengi</groupId>
    <artifactId>sengi-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sengi-cli</artifactId>
  <name>Sengi command</name>

  <dependencies>
    <dependency>
      <groupId>dev.sengi</groupId>
      <artifactId>sengi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sengi</groupId>
      <artifactId>sengi-jobs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-streaming</artifactId>
      <version>${hadoop.tools.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Maven would pick Avro's older version, on which Hadoop's jackson-databind fails. -->
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.18.6</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-examples</artifactId>
      <version>${hadoop.tools.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <!-- target/lib is what bin/sengi runs, and the lib folder of the release archive. -->
    <finalName>sengi-cli</finalName>
    <resources>
      <resource>
        <directory>src/main/lib</directory>
        <targetPath>${project.build.directory}/lib</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>compact-defaults</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <unzip dest="${project.build.directory}/defaults" overwrite="false">
                  <file file="${org.apache.hadoop:hadoop-common:jar}"/>
                  <file file="${org.apache.hadoop:hadoop-mapreduce-client-core:jar}"/>
                  <file file="${org.apache.hadoop:hadoop-yarn-common:jar}"/>
                  <patternset includes="*-default.xml"/>
                </unzip>
                <xslt basedir="${project.build.directory}/defaults" destdir="${project.build.outputDirectory}"
                      style="src/main/xslt/compact-defaults.xsl" extension=".xml"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <!-- A jar of its own, so that it is loaded as a user's job is. -->
            <id>rehearsal</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>rehearsal</classifier>
              <includes>
                <include>dev/sengi/cli/rehearsal/**</include>
              </includes>
              <archive>
                <manifest>
                  <mainClass>dev.sengi.cli.rehearsal.Rehearsal</mainClass>
                </manifest>
              </archive>
            </configuration>
          </execution>
          <execution>
            <id>default-jar</id>
            <configuration>
              <!-- Its date tells bin/sengi when the last build was. -->
              <forceCreation>true</forceCreation>
              <excludes>
                <exclude>dev/sengi/cli/rehearsal/**</exclude>
              </excludes>
              <archive>
                <manifest>
                  <addClasspath>true</addClasspath>
                </manifest>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Classes named *IT start bin/sengi, so they run after packaging. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.3</version>
        <configuration>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <systemPropertyVariables>
            <sengi.home>${maven.multiModuleProjectDirectory}</sengi.home>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- target/sengi-VERSION.tar.gz and .zip. Left out of the build that bin/sengi does. -->
      <id>release-archives</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.5.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/release</outputDirectory>
                  <excludedScopes>test,provided</excludedScopes>
                  <excludedGroups>dev\.sengi</excludedGroups>
                  <failOnMissing>true</failOnMissing>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>completion</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <mkdir dir="${project.build.directory}/release"/>
                    <java classname="dev.sengi.cli.Main" classpathref="maven.runtime.classpath" fork="true"
                          failonerror="true" logError="true" output="${project.build.directory}/release/sengi.bash">
                      <arg value="completion"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/release/assembly.xml</descriptor>
                  </descriptors>
                  <finalName>sengi-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <recompressZippedFiles>false</recompressZippedFiles>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <sengi.release>${project.build.directory}/sengi-${project.version}</sengi.release>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
