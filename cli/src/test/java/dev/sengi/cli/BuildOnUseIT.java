package dev.sengi.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Sengi.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher of a checkout builds. Scripts stand in for Maven and Java, as a real build takes long. */
class BuildOnUseIT {
    private static final String BUILD =
            "echo built; echo >>builds; mkdir -p cli/target/lib; touch cli/target/lib/sengi-cli.jar";

    @TempDir
    Path folder;

    private Path checkout;
    private Sengi sengi;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        Files.createDirectories(checkout.resolve("bin"));
        for (String file : List.of("bin/sengi", "bin/build.sh", "pom.xml")) {
            Files.copy(Sengi.HOME.resolve(file), checkout.resolve(file), COPY_ATTRIBUTES);
        }
        Sengi.script(folder.resolve("tools/bin/java"), "echo started");
        Sengi.script(folder.resolve("tools/bin/mvn"), BUILD);
        sengi = new Sengi(folder)
                .launcher(checkout.resolve("bin/sengi"))
                .env("JAVA_HOME", folder.resolve("tools"))
                .env("PATH", folder.resolve("tools/bin") + ":" + System.getenv("PATH"))
                .env("SENGI_CACHE", "off");
    }

    @Test
    void buildsFirstAndAfterAChange() throws IOException {
        Result first = sengi.run().succeeded();
        assertThat(first.out()).isEqualTo("started\n");
        assertThat(first.err()).startsWith("sengi: building").hasLineCount(1);
        assertThat(sengi.run()).isEqualTo(new Result(0, "started\n", ""));

        Path source = Files.createDirectories(checkout.resolve("engine/src/main/java"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(sengi.run().err()).startsWith("sengi: building").hasLineCount(1);
    }

    @Test
    void twoAtOnceBuildOnce() throws IOException {
        Sengi.script(folder.resolve("tools/bin/mvn"), "sleep 1; " + BUILD);

        CompletableFuture<Result> other = CompletableFuture.supplyAsync(sengi::run);

        assertThat(List.of(sengi.run(), other.join()))
                .allMatch(result -> result.out().equals("started\n"));
        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);
    }

    @Test
    void takesOverTheLockOfAKilledBuild() throws IOException {
        Files.createDirectories(checkout.resolve("cli/target"));
        Files.createSymbolicLink(checkout.resolve("cli/target/build.lock"), Path.of("99999999"));

        assertThat(sengi.run().succeeded().err()).startsWith("sengi: building").hasLineCount(1);
    }

    @Test
    void aFailedBuildStartsNothing() throws IOException {
        Sengi.script(folder.resolve("tools/bin/mvn"), "echo broken; exit 1");

        Result result = sengi.run();

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("broken", "error: the build failed");
    }
}
