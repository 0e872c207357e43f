package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Sengi.Result;
import dev.sengi.engine.config.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsIT {
    @TempDir
    Path folder;

    @Test
    void reachTheTasksOfADriverThatIgnoresThem() throws IOException {
        String awkward = "<a> & \"b\" ]]> =c";
        Files.writeString(folder.resolve("in"), "my.key\nmapreduce.task.io.sort.mb\nsengi.memory\nsengi.threads\n");

        new Sengi(folder)
                .options("-D", "my.key=" + awkward, "-Dio.sort.mb=7", "--threads", "3", "--memory=64m")
                .probe("run", "in", "out")
                .succeeded();

        assertThat(Files.readAllLines(folder.resolve("out/part-00000")))
                .containsExactly(
                        "mapreduce.task.io.sort.mb\t7", "my.key\t" + awkward, "sengi.memory\t64m", "sengi.threads\t3");
    }

    @Test
    void standAboveTheSitesFiles() throws IOException {
        Path site = Files.createDirectory(folder.resolve("site conf"));
        Files.writeString(
                site.resolve("core-site.xml"),
                "<configuration><property name='a' value='site'/><property name='b' value='site'/></configuration>");

        Result result = new Sengi(folder)
                .env("HADOOP_CONF_DIR", site)
                .options("-Db=line")
                .probe("get", "a", "b");

        assertThat(result).isEqualTo(new Result(0, "site\nline\n", ""));
    }

    @Test
    void onStockLeavesTheJobToHadoop() throws IOException {
        Files.writeString(folder.resolve("in"), "sengi.version\n");

        Result result = new Sengi(folder).options("--on", "stock").probe("run", "in", "out");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("LocalJobRunner", "nothing is set for sengi.version");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--threads 0 classpath | --threads is \"0\"",
                "--memory lots classpath | --memory is \"lots\"",
                "--on mars classpath | --on is \"mars\"",
                "--isolation some classpath | --isolation is \"some\"",
                "-D key classpath | -D takes KEY=VALUE",
                "-Dsengi.memory=1 fs | sengi.memory is \"1\"",
                "--threads | --threads",
                "--fast classpath | --fast",
                "-q | no command given",
                "run | unknown command 'run'"
            })
    void aBadOneGetsOneLineAndTheUsage(String words, String message) {
        Result result = new Sengi(folder).run((Object[]) words.split(" "));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err().lines().toList().get(0)).startsWith("error: ").contains(message);
        assertThat(result.err().lines().toList().get(1)).startsWith("Usage: sengi");
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        Sengi sengi = new Sengi(folder);

        assertThat(sengi.run("--version").succeeded().out()).startsWith("sengi " + Version.CURRENT + "\nHadoop 3.");
        assertThat(sengi.run("--help").succeeded().out()).contains("--memory", "classpath");
        assertThat(sengi.run("jar", "--help").succeeded().out()).contains("JAR [MAIN]");
    }

    @Test
    void fsIsHadoopsShell() throws IOException {
        Files.writeString(folder.resolve("a"), "text\n");
        Sengi sengi = new Sengi(folder);

        assertThat(sengi.run("fs", "-text", "a")).isEqualTo(new Result(0, "text\n", ""));
        assertThat(sengi.run("fs", "-test", "-e", "b").exitCode()).isEqualTo(1);
    }
}
