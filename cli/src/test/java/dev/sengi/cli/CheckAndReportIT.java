package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.sample.Exiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckAndReportIT {
    @TempDir
    Path folder;

    private Sengi.Result run(String kind, int exitCode, String... options) throws IOException {
        Files.writeString(folder.resolve("in"), "one\ntwo\n");
        return new Sengi(folder)
                .options(options)
                .run("jar", Sengi.jarOf(Exiting.class), Exiting.class.getName(), kind, exitCode);
    }

    @Test
    void aFindingOverridesTheDriversExitCodeButNotItsHooks() throws IOException {
        Sengi.Result result = run("unsound", 0, "-q", "--check");
        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.out()).isEqualTo("hook ran\n");
        assertThat(result.err()).contains("Exiting.ready is set by the driver", "was: \"0\\tone\"");
        assertThat(folder.resolve("out/part-r-00000")).hasContent("0\tone\n4\ttwo\n");
    }

    @Test
    void aSoundJobKeepsTheDriversExitCodeAndIsReportedOnce() throws IOException {
        Sengi.Result result = run("sound", 7, "--check", "--report", "out/report.html");
        assertThat(result.exitCode()).isEqualTo(7);
        assertThat(result.err()).contains("no findings", "another order").containsOnlyOnce("succeeded in");
        assertThat(folder.resolve("out/report.html")).content().containsOnlyOnce("<h2>copy</h2>");
    }

    @Test
    void aReportCannotOverwriteAnInput() throws IOException {
        Sengi.Result result = run("sound", 0, "--report", "in");
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("--report is \"in\", but must be the name of a file that ends in .html");
    }
}
