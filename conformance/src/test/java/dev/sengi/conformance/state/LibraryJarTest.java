package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.engine.config.Settings;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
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
        assertSameOn(THREADS, jobWithLibrary("TEXT.setLength(0);"));
    }

    @Test
    void travellingStateInALibrary() throws Exception {
        assertThat(assertSameOn(1, jobWithLibrary("TEXT.setLength(Math.min(TEXT.length(), 4));"))
                        .notices())
                .singleElement()
                .asString()
                .contains("lib.Label.TEXT");
    }

    private Driver jobWithLibrary(String firstStatement) throws Exception {
        String library = """
                package lib;
                public class Label {
                    private static final StringBuilder TEXT = new StringBuilder();
                    public static String of(String word) { %s Thread.yield(); return TEXT.append(word).toString(); }
                }""".formatted(firstStatement);
        String classes = oracle.path("classes").toString();
        run(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                oracle.write("Label.java", library).toString(),
                oracle.write("Labels.java", MAPPER).toString());
        URL[] jars = {jar(classes, "app"), jar(classes, "lib")};
        Driver job = newTextJob(setup -> setup.setNumReduceTasks(0))
                .with(MRJobConfig.MAP_CLASS_ATTR, "app.Labels")
                .with(Settings.THREADS, THREADS);
        return (conf, output) -> {
            ClassLoader before = Thread.currentThread().getContextClassLoader();
            try (URLClassLoader loader = new URLClassLoader(jars, before)) {
                Thread.currentThread().setContextClassLoader(loader);
                conf.setClassLoader(loader);
                return job.run(conf, output);
            } finally {
                Thread.currentThread().setContextClassLoader(before);
            }
        };
    }

    private URL jar(String classes, String packageName) throws Exception {
        String jar = oracle.path(packageName + ".jar").toString();
        run("jar", "cf", jar, "-C", classes, packageName);
        return new File(jar).toURI().toURL();
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
