package dev.sengi.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A command that a test has started, with everything it printed. */
final class Client {
    static final Path HOME = Path.of(System.getProperty("sengi.home"));
    static final Path HADOOP_EXAMPLES = HOME.resolve("cluster/target/jobs/hadoop-mapreduce-examples.jar");

    private final Process process;
    private final Path log;

    Client(ProcessBuilder builder, Path folder) throws IOException {
        log = Files.createTempFile(folder, "client", ".log");
        builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** {@code bin/sengi} and these words. A list stands for its elements. */
    static List<String> sengi(Object... words) {
        return words(HOME.resolve("bin/sengi"), List.of(words));
    }

    static List<String> words(Object... nested) {
        List<String> flat = new ArrayList<>();
        for (Object each : nested) {
            flat.addAll(each instanceof List<?> list ? words(list.toArray()) : List.of(each.toString()));
        }
        return flat;
    }

    /** The jar of one of this project's modules. */
    static Path jar(String module, String artifact) {
        return HOME.resolve(module + "/target/" + artifact + "-" + System.getProperty("project.version") + ".jar");
    }

    /** Waits for the end, and returns the output. */
    String exitsWith(int code) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("ends in time").isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(log);
        System.out.println(output);
        assertThat(process.exitValue()).as("exit code, after:%n%s", output).isEqualTo(code);
        return output;
    }

    void runsUntil(BooleanSupplier condition) throws IOException, InterruptedException {
        while (!condition.getAsBoolean()) {
            assertThat(process.isAlive())
                    .as("running, after:%n%s", Files.readString(log))
                    .isTrue();
            Thread.sleep(100);
        }
    }

    /** SIGTERM, which Sengi treats as Ctrl-C. A build in the background would ignore that itself. */
    void interrupt() {
        process.destroy();
    }
}
