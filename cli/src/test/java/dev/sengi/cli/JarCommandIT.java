package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Sengi.Result;
import dev.sengi.cli.drivers.Probe;
import dev.sengi.engine.config.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.examples.WordCount;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarCommandIT {
    private static final Path CLASSES = Sengi.jarOf(Probe.class);

    @TempDir
    Path folder;

    private Sengi sengi;

    @BeforeEach
    void start() {
        sengi = new Sengi(folder);
    }

    @Test
    void runsHadoopsWordCountThroughItsManifest() throws IOException {
        Files.writeString(folder.resolve("in"), "b a b\n");

        Result result = sengi.run("jar", Sengi.jarOf(WordCount.class), "wordcount", "in", "out")
                .succeeded();

        assertThat(folder.resolve("out/part-r-00000")).hasContent("a\t1\nb\t2\n");
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .matches("sengi: job \"word count\" succeeded in [0-9.]+ s: 1 map, 1 reduce.*1 record in, 2 out\n");
    }

    @Test
    void handsOverArgumentsUntouched() {
        String name = Probe.class.getName().replace('.', '/');

        Result result =
                sengi.run("-q", "jar", CLASSES, name, "echo", "-D", "a=b", "--", "-v", "@x", "", "* y", "--help");

        assertThat(result).isEqualTo(new Result(0, "[-D, a=b, --, -v, @x, , * y, --help]\n", ""));
    }

    @Test
    void exitsAsTheDriverDoes() {
        assertThat(sengi.probe("exit", 7)).isEqualTo(new Result(7, "", ""));

        Result thrown = sengi.probe("throw");
        assertThat(thrown.exitCode()).isEqualTo(1);
        assertThat(thrown.err()).contains("IllegalStateException: the driver's own", "Probe.main");
    }

    @Test
    void aSubmittedJobOutlivesMain() throws IOException {
        Files.writeString(folder.resolve("in"), "sengi.version\n");

        sengi.options("-Dprobe.sleep=300").probe("submit", "in", "out").succeeded();

        assertThat(folder.resolve("out/_SUCCESS")).exists();
        assertThat(folder.resolve("out/part-00000")).hasContent("sengi.version\t" + Version.CURRENT);
    }

    @Test
    void refusesWhatCannotRunWithHadoopsExitCodes() throws IOException {
        Files.writeString(folder.resolve("text.jar"), "no zip");

        assertRefused(sengi.run("jar"), 255, "no jar given");
        assertRefused(sengi.run("jar", "gone.jar"), 255, "gone.jar");
        assertRefused(sengi.run("jar", "--threads", "2"), 255, "options go before");
        assertRefused(sengi.run("jar", CLASSES), 255, "names no Main-Class");
        assertRefused(sengi.run("jar", "text.jar"), 1, "cannot open text.jar");
        assertRefused(sengi.run("jar", CLASSES, "Probe"), 1, "no class Probe");
        assertRefused(sengi.run("jar", CLASSES, Probe.Lookup.class.getName()), 1, "no public static main");
    }

    @Test
    void explainsTheClassicErrors() throws IOException {
        assertRefused(sengi.probe("run", "missing", "out"), 1, "missing");

        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("kept"), "x");
        assertRefused(sengi.probe("run", "out", "out"), 1, "already exists");
        assertThat(folder.resolve("out/kept")).hasContent("x");
    }

    private static void assertRefused(Result result, int exitCode, String words) {
        assertThat(result.exitCode()).as(result.err()).isEqualTo(exitCode);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .startsWith("error: ")
                .contains(words, "\nhint:  ")
                .doesNotContain("\tat ");
    }
}
