package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.commons.lang.StringUtils;
import org.apache.commons.logging.Log;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars built for Hadoop 1.2.1, through the command. The build copies Hadoop's own into {@code target/hadoop1}. */
class Hadoop1IT {
    private static final Path JARS = Sengi.HOME.resolve("cli/target/hadoop1");
    private static final Path FIXTURE = Sengi.HOME.resolve("cli/src/test/resources/hadoop1");

    @TempDir
    Path folder;

    @Test
    void wordcount() throws IOException {
        Files.writeString(folder.resolve("in"), "b a\nb\n");
        example("wordcount", "in", "out");
        assertThat(folder.resolve("out/part-r-00000")).hasContent("a\t1\nb\t2");
    }

    @Test
    void grep() throws IOException {
        Files.writeString(folder.resolve("in"), "cat cot\ncot dog\n");
        example("grep", "in", "out", "c.t");
        assertThat(folder.resolve("out/part-00000")).hasContent("2\tcot\n1\tcat");
    }

    @Test
    void secondarysort() throws IOException {
        Files.writeString(folder.resolve("in"), "2 1\n1 9\n1 -3\n");
        example("secondarysort", "in", "out");
        String rule = "-".repeat(48);
        assertThat(Files.readAllLines(folder.resolve("out/part-r-00000")))
                .containsExactly(rule, "1\t-3", "1\t9", rule, "2\t1");
    }

    @Test
    void pi() {
        assertThat(example("pi", 4, 1000)).contains("Estimated value of Pi is 3.14000");
    }

    @Test
    void sort() throws IOException {
        Configuration conf = new Configuration();
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(hadoopPath("in")),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(BytesWritable.class))) {
            for (byte key : new byte[] {2, -1, 1}) {
                writer.append(new BytesWritable(new byte[] {key}), new BytesWritable());
            }
        }
        example("sort", "-r", 1, "in", "out");
        List<String> keys = new ArrayList<>();
        try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(hadoopPath("out/part-00000")))) {
            for (BytesWritable key = new BytesWritable(); reader.next(key); ) {
                keys.add(key.toString());
            }
        }
        assertThat(keys).containsExactly("01", "02", "ff");
    }

    @Test
    void eachChangeIsRelinkedOrNamed() throws IOException {
        Path jar = buildFixture();
        List<String> rows = new Sengi(folder)
                .run("jar", jar, "Rows", "Types", "Members", "Committing", "Missing")
                .succeeded()
                .out()
                .lines()
                .toList();
        assertThat(rows)
                .contains(
                        "jobContext: job_1_0002",
                        "taskContextSubclass: red 3",
                        "mapContext: 7 null",
                        "mapperContext: 7",
                        "mapperContextSubclass: k=v",
                        "reducerContext: false false",
                        "counterSubclass: own=4",
                        "denialIsCaught: denied",
                        "ownSyncable: 2",
                        "ownRunningJob: getConfiguration 3",
                        "counters: [Members$Kind] 6",
                        "countersLog: Counters: 1;group;name=3;",
                        "totalOrder: 1 0",
                        "dbWrite: java.lang.IllegalStateException: written",
                        "controlledJob: null",
                        "copyMerge: true [a,b,c,] false",
                        "streams: abc abcg",
                        "compressionType: BLOCK",
                        "strings: Word 1-null false",
                        "inheritedLog: true",
                        "readerFields: PieceReader file:///",
                        "commonsLang: ba",
                        "oldApiContexts: named true",
                        "notReached: fine");
        String user = "Missing in lib/library.jar of " + jar;
        assertNamed(rows, "classGone", "NoClassDefFoundError", user, "org.apache.hadoop.fs.InMemoryFileSystem");
        assertNamed(rows, "staticCallOnClassGone", "NoClassDefFoundError", user, "mapred.JobHistory");
        assertNamed(rows, "methodGone", "NoSuchMethodError", user, "PlatformName.getPlatformName()");
        assertNamed(rows, "parentGone", "Missing$OwnUpdater in " + jar, "org.apache.hadoop.metrics.Updater");
        assertNamed(rows, "libraryGone", user, "JsonFactory", "jackson-mapper-asl", "HADOOP_CLASSPATH");
    }

    private static void assertNamed(List<String> rows, String row, String... parts) {
        assertThat(rows)
                .filteredOn(line -> line.startsWith(row + ":"))
                .singleElement()
                .asString()
                .contains(parts);
    }

    private Path buildFixture() throws IOException {
        Path jackson = Files.writeString(
                folder.resolve("JsonFactory.java"), "package org.codehaus.jackson; public class JsonFactory {}");
        Path classes = folder.resolve("built");
        String classPath = JARS.resolve("hadoop-core.jar")
                + File.pathSeparator
                + Sengi.jarOf(Log.class)
                + File.pathSeparator
                + Sengi.jarOf(StringUtils.class);
        List<Object> arguments = new ArrayList<>(List.of("--release", 8, "-nowarn", "-cp", classPath, "-d", classes));
        arguments.add(jackson);
        try (Stream<Path> sources = Files.list(FIXTURE)) {
            arguments.addAll(sources.toList());
        }
        tool("javac", arguments.toArray());
        Files.delete(classes.resolve("org/codehaus/jackson/JsonFactory.class"));
        Path library = Files.createDirectory(classes.resolve("lib")).resolve("library.jar");
        tool("jar", "cf", library, "-C", classes, "Missing.class");
        Files.delete(classes.resolve("Missing.class"));
        tool("jar", "cf", folder.resolve("old.jar"), "-C", classes, ".");
        return folder.resolve("old.jar");
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    private org.apache.hadoop.fs.Path hadoopPath(String name) {
        return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
    }

    /** Returns what it printed. Only Sengi's runner prints a summary with the number of maps. */
    private String example(Object... arguments) {
        Stream<Object> command =
                Stream.concat(Stream.of("jar", JARS.resolve("hadoop-examples.jar")), Stream.of(arguments));
        Sengi.Result result = new Sengi(folder).run(command.toArray()).succeeded();
        assertThat(result.err()).containsPattern("\\d maps?, 1 reduce");
        return result.out();
    }
}
