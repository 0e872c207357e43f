package dev.sengi.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.streaming.StreamJob;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts and their shipping do to the working folder, which only a process of its own can show. */
@Timeout(600)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the scripts are for sh")
class StreamingIT {
    private static final String IN_OUT = "-input in -output out ";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        for (String user : List.of("stock", "sengi")) {
            for (int map = 0; map < 4; map++) {
                write(user + "/work/in/" + map, ("line " + map + "\n").repeat(10 - map));
            }
        }
    }

    @Test
    void temporaryFilesOfOneNameDoNotCollide() throws IOException {
        writeForBoth("work/words", "unshipped\n");
        writeForBoth("data/words", "beside the folder\n");
        writeForBoth("work/tmp/keep", "");
        writeForBoth("work/script", """
                #!/bin/sh
                sort > fixed; cp fixed tmp/fixed; sleep 0.2
                cat fixed tmp/fixed words ../data/words | wc -c; cat tmp/fixed
                rm fixed tmp/fixed
                """);

        assertThat(runOnBoth("-mapper script -reducer ./script -numReduceTasks 2"))
                .contains("one at a time");
    }

    @Test
    void filesThatScriptsLeaveAreHadoops() throws IOException {
        writeForBoth("work/log", "from an earlier run\n");
        writeForBoth("work/doomed", "");
        writeForBoth("work/script", """
                #!/bin/sh
                cat > last-input
                n=$(cat count 2>/dev/null || echo 0); sleep 0.1; echo $((n + 1)) > count
                echo "$mapreduce_task_ismap $mapreduce_task_partition" >> log
                rm -f doomed
                echo reporter:counter:G,runs,1 >&2
                sed "s/^/$n /" last-input
                """);

        assertThat(runOnBoth("-mapper script -reducer script -numReduceTasks 3"))
                .contains("one at a time");
        assertThat(folder.resolve("sengi/work/count")).hasContent("7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"$name\"", "../beside"})
    void aFileIsAppendedToOnceAndInOrder(String target) throws IOException {
        writeForBoth("work/log", "old\n");
        writeForBoth("beside", "");
        writeForBoth("work/script", """
                #!/bin/sh
                name=log
                if [ $mapreduce_task_partition = 0 ]; then sleep 0.2; fi
                echo $mapreduce_task_partition >> %s
                cat
                """.formatted(target));

        assertThat(runOnBoth("-mapper script -reducer NONE")).contains("one at a time");
    }

    @Test
    void scriptsThatCannotBeWatchedRunOneAtATime() throws IOException {
        Sengi.script(folder.resolve("bin/perl"), "exit 1");
        write("sengi/work/script", "#!/bin/sh\necho $mapreduce_task_partition >> log; cat\n");

        Sengi.Result result = new Sengi(folder.resolve("sengi/work"))
                .env("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"))
                .run((Object[]) ("--threads 3 --check streaming " + IN_OUT + "-mapper script").split(" "));

        assertThat(result.succeeded().err()).contains("one at a time", "cannot be watched", "not checked");
        assertThat(folder.resolve("sengi/work/log")).hasContent("0\n1\n2\n3\n");
    }

    @Test
    void shippedFilesFindEachOtherAndLeaveNothing() throws IOException {
        write(
                "sengi/src/map.sh",
                "#!/bin/sh\n. \"$(dirname \"$(readlink -f \"$0\")\")/helper\"; cat >/dev/null; greet\n");
        write("sengi/lib/helper", "greet() { cat table alias; }\n");
        write("sengi/extra/table", "from a folder\n");
        write("sengi/lib/other", "by alias\n");
        Map<String, String> before = content(folder.resolve("sengi"));

        Sengi.Result result = run(
                "sengi",
                "jar " + Sengi.jarOf(StreamJob.class) + " -files ../lib/other#alias " + IN_OUT
                        + "-mapper ../src/map.sh -reducer uniq -file ../src/map.sh -file ../lib/helper -file ../extra");

        result.succeeded();
        Map<String, String> after = content(folder.resolve("sengi"));
        assertThat(after.get("work/out/part-00000")).isEqualTo("by alias\t\nfrom a folder\t\n");
        after.keySet().removeIf(name -> name.startsWith("work/out"));
        assertThat(after).isEqualTo(before);
    }

    @Test
    void shippedPythonIsToldToSeekModulesInTheWorkingFolder() throws IOException {
        write("sengi/src/map.py", "#!/bin/sh\necho \"$PYTHONPATH\"\n");

        run("sengi", "streaming " + IN_OUT + "-mapper map.py -reducer uniq -file ../src/map.py -cmdenv PYTHONPATH=own")
                .succeeded();

        assertThat(folder.resolve("sengi/work/out/part-00000")).hasContent(".:own\t\n");
    }

    @Test
    void aShippedFileNeverOverwritesTheUsers() throws IOException {
        Path shipped = write("sengi/src/map.sh", "#!/bin/sh\ncat\n");
        Path users = write("sengi/work/map.sh", "mine");

        Sengi.Result result = run("sengi", "streaming " + IN_OUT + "-mapper map.sh -file ../src/map.sh");

        assertThat(result.exitCode()).isEqualTo(5);
        assertThat(result.err()).contains(shipped.toString(), users.toString());
        assertThat(users).hasContent("mine");
    }

    @Test
    void aTerminatedJobLeavesNoChildLinkOrScratch() throws Exception {
        Path pid = folder.resolve("pid");
        write("sengi/src/map.sh", "#!/bin/sh\nsleep 600 & echo $! > " + pid + "\nkill $PPID\nwait\n");

        Sengi.Result result = run("sengi", "streaming " + IN_OUT + "-mapper map.sh -file ../src/map.sh");

        assertThat(result.exitCode()).isEqualTo(143);
        assertThat(folder.resolve("scratch/mapred/local")).isEmptyDirectory();
        assertThat(content(folder.resolve("sengi/work"))).doesNotContainKeys("map.sh", "out/_SUCCESS");
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).trim()))
                        .flatMap(process -> process.info().command()))
                .isEmpty();
    }

    /** Asserts that both leave the same files, the output among them. Returns Sengi's stderr. */
    private String runOnBoth(String options) throws IOException {
        run("stock", "--on stock -Dmapreduce.task.io.sort.mb=1 streaming " + IN_OUT + options)
                .succeeded();
        Sengi.Result sengi = run("sengi", "streaming " + IN_OUT + options).succeeded();
        assertThat(content(folder.resolve("sengi"))).isEqualTo(content(folder.resolve("stock")));
        return sengi.err();
    }

    private Sengi.Result run(String user, String words) {
        List<Object> all = new ArrayList<>(List.of("--threads", 3, "-Dhadoop.tmp.dir=" + folder.resolve("scratch")));
        all.addAll(List.of(words.split(" ")));
        return new Sengi(folder.resolve(user).resolve("work")).run(all.toArray());
    }

    private void writeForBoth(String name, String content) throws IOException {
        write("stock/" + name, content);
        write("sengi/" + name, content);
    }

    private Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    private static Map<String, String> content(Path root) throws IOException {
        Map<String, String> content = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.toList()) {
                String text = Files.isRegularFile(path) ? Files.readString(path, ISO_8859_1) : "";
                content.put(root.relativize(path).toString(), text);
            }
        }
        return content;
    }
}
