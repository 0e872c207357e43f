package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Sengi.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisplayIT {
    @TempDir
    Path folder;

    private Sengi sengi;

    @BeforeEach
    void start() throws IOException {
        Files.writeString(folder.resolve("in"), "my.key\n");
        sengi = new Sengi(folder);
    }

    @Test
    void showsHadoopsLogOnlyWhenVerbose() {
        String normal =
                sengi.options("-Dmy.key=1").probe("run", "in", "a").succeeded().err();
        String verbose = sengi.options("-Dmy.key=1", "-v")
                .probe("run", "in", "b")
                .succeeded()
                .err();
        String quiet = sengi.options("-Dmy.key=1", "-q")
                .probe("run", "in", "c")
                .succeeded()
                .err();

        assertThat(normal).contains("\"probe\" succeeded", "Probe: keys=1").doesNotContain("INFO", "WARN", "\r");
        assertThat(verbose).contains("INFO mapreduce.Job: Running job");
        assertThat(quiet).isEmpty();
    }

    @Test
    void keepsTheJobsOwnLog() {
        Result result = sengi.probe("log").succeeded();

        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .contains("INFO drivers.Probe: from log4j", "WARN drivers.Probe: from commons-logging")
                .contains("ERROR drivers.Probe: from slf4j", "IOException: with a trace");
    }

    @Test
    void drawsProgressOnATerminalAndErasesIt() {
        String err = sengi.env("SENGI_OPTS", "-Dsengi.terminal=true")
                .options("-Dmy.key=1", "-Dprobe.sleep=1000")
                .probe("run", "in", "out")
                .succeeded()
                .err();

        assertThat(err).contains("] map ", "\r\033[Ksengi: job \"probe\" succeeded");
    }

    @Test
    void aFailureIsOnTheLastScreen() {
        Result thrown = sengi.probe("run", "in", "a");
        Result buried = sengi.probe("run-and-chatter", "in", "b").succeeded();

        assertThat(thrown.exitCode()).isEqualTo(1);
        assertThat(lastScreen(thrown)).contains("nothing is set for my.key");
        assertThat(thrown.err()).containsOnlyOnce("error: job");
        assertThat(lastScreen(buried)).contains("nothing is set for my.key");
    }

    @Test
    void addsTheFixToAnErrorThatTheDriverCaughtAndPrinted() {
        Result result = sengi.probe("run-and-catch", "nowhere", "out");

        assertThat(result.exitCode()).isEqualTo(7);
        assertThat(result.err().lines().toList()).last().asString().startsWith("hint:  check the input path");
    }

    private static String lastScreen(Result result) {
        List<String> lines = result.err().lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 24), lines.size()));
    }
}
