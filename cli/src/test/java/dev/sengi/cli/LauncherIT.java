package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Sengi.Result;
import dev.sengi.engine.config.Version;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    private Sengi sengi;

    @BeforeEach
    void start() {
        sengi = new Sengi(folder);
    }

    @Test
    void printsSengiFirstAndTheUsersEntriesLast() {
        String out = sengi.env("HADOOP_CLASSPATH", ":" + folder + ":")
                .run("classpath")
                .succeeded()
                .out();

        List<String> entries = List.of(out.strip().split(File.pathSeparator, -1));
        assertThat(out).hasLineCount(1);
        assertThat(entries).first().asString().endsWith("sengi-" + Version.CURRENT + ".jar");
        assertThat(entries).last().isEqualTo(folder.toString());
        assertThat(entries).doesNotContain("").allMatch(entry -> new File(entry).exists());
    }

    @Test
    void putsTheUsersEntriesFirstOnRequest() throws IOException {
        Files.writeString(
                folder.resolve("core-default.xml"), "<configuration><property name='a' value='mine'/></configuration>");
        sengi.env("HADOOP_CLASSPATH", folder);

        assertThat(sengi.probe("get", "a").out()).isEqualTo("null\n");
        assertThat(sengi.env("HADOOP_USER_CLASSPATH_FIRST", true)
                        .probe("get", "a")
                        .out())
                .isEqualTo("mine\n");
    }

    @Test
    void startsFromTheArchiveWithTheUsersFlags() {
        Result result = sengi.env("SENGI_OPTS", "-Xmx200m -XX:+UseSerialGC")
                .env("HADOOP_CLASSPATH", folder)
                .probe("jvm")
                .succeeded();

        assertThat(result.out()).contains("sharing", "-XX:SharedArchiveFile=", "-Xmx200m");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void runsWhereNoArchiveCanBeWritten() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThat(sengi.env("SENGI_CACHE", file.resolve("cache")).probe("echo"))
                .isEqualTo(new Result(0, "[]\n", ""));
    }

    @Test
    void runsAJobOnAMachineWhoseNameIsUnknown() throws IOException {
        Files.writeString(folder.resolve("in"), "sengi.version\n");
        Files.createFile(folder.resolve("hosts"));

        sengi.env("SENGI_OPTS", "-Djdk.net.hosts.file=hosts")
                .probe("run", "in", "out")
                .succeeded();

        assertThat(folder.resolve("out/_SUCCESS")).exists();
    }

    @Test
    void namesAMissingOrOldJava() throws IOException {
        Result missing = sengi.env("JAVA_HOME", folder).run("--version");
        Sengi.script(folder.resolve("bin/java"), "exit 1");
        Result old = sengi.run("--version");

        assertThat(missing.exitCode()).isEqualTo(1);
        assertThat(missing.err()).startsWith("error: no Java found in " + folder);
        assertThat(old.exitCode()).isEqualTo(1);
        assertThat(old.err()).contains("older than Java 17");
    }
}
