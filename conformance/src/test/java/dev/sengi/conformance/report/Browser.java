package dev.sengi.conformance.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Headless Chromium, from the {@code PATH}. Without one, the test is skipped and says so. */
final class Browser {
    private Browser() {}

    /** The document as the browser has built it. */
    static String open(Path page) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(page.getParent(), "browser");
        List<String> command = new ArrayList<>(List.of(
                find().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start as root with its sandbox.
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        Process browser = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
            assertThat(browser.exitValue())
                    .as(Files.readString(folder.resolve("err")))
                    .isZero();
            return Files.readString(folder.resolve("out"));
        } finally {
            browser.destroyForcibly();
        }
    }

    private static Path find() {
        for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
            if (Files.isExecutable(Path.of(folder, "chromium"))) {
                return Path.of(folder, "chromium");
            }
        }
        String message = "Skipped the report's browser test: there is no chromium on the PATH";
        System.err.println(message);
        return abort(message);
    }
}
