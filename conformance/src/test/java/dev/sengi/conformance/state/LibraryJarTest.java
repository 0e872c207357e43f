package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.engine.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;

/** The static is in a library's jar, and the mapper in another jar. */
class LibraryJarTest extends StateTest {
    private static final String MAPPER = """
            package app;
            import com.fasterxml.jackson.databind.ObjectMapper;
            import org.apache.hadoop.io.*;
            public class Labels extends org.apache.hadoop.mapreduce.Mapper<Object, Text, Text, Text> {
                static final ObjectMapper JSON = new ObjectMapper();
                protected void map(Object key, Text line, Context out) throws java.io.IOException, InterruptedException {
                    String first = com.google.common.base.Splitter.on('-').splitToList(line.toString()).get(0);
                    out.write(line, new Text(JSON.writeValueAsString(lib.Label.of(first))));
                }
            }""";

    @Test
    void scratchInALibrary() throws Exception {
        assertParallel(jobWithLibrary("TEXT.setLength(0);"));
    }

    @Test
    void travellingStateInALibrary() throws Exception {
        assertInARow(jobWithLibrary("TEXT.setLength(TEXT.length() % 101);"), "lib.Label.TEXT");
    }

    private Driver jobWithLibrary(String firstStatement) throws Exception {
        String library = """
                package lib;
                public class Label {
                    private static final StringBuilder TEXT = new StringBuilder();
                    public static String of(String word) { %s return TEXT.append(word).toString(); }
                }""".formatted(firstStatement);
        String compiled = oracle.path("classes").toString();
        run(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                compiled,
                oracle.write("Label.java", library).toString(),
                oracle.write("Labels.java", MAPPER).toString());
        classes = Path.of(oracle.path("job").toString());
        Path lib = Files.createDirectories(classes.resolve("lib"));
        run("jar", "cf", lib.resolve("label.jar").toString(), "-C", compiled, "lib");
        run("jar", "cf", lib.resolve("app.jar").toString(), "-C", compiled, "app");
        return newTextJob(setup -> setup.setNumReduceTasks(0))
                .with(MRJobConfig.MAP_CLASS_ATTR, "app.Labels")
                .with(Settings.THREADS, THREADS);
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
