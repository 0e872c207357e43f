package dev.sengi.conformance.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Four maps on two threads. Scripts start in a folder of the test's, and $n is the number of their task. */
@Timeout(300)
@EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere scripts cannot be watched")
class ParallelScriptsTest extends WithScripts {
    /** The test ends these sleeps once it sees both, so tasks 1 and 2 meet without a write. */
    private static final String MEETING_SECONDS = "60.25";

    private Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        input("first map\n", "second m\n", "third m\n", "last m\n");
        folder = Files.createDirectory(Path.of(oracle.path("folder").toString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "awk '{ print; print \"note\" > \"/dev/stderr\" }' 2>/dev/null",
                "tr a-z A-Z | sort | tr A-Z a-z | tee /dev/stderr",
                "bash -c 'line=$(cat); cat <(echo \"$line\")'",
                "perl -pe 1",
                "seq 100000 | sort -S 100k > /dev/null; t=$(mktemp); cat > $t; cat $t; rm $t",
                "sleep 600 & kill $!; cat",
                "unset PYTHONDONTWRITEBYTECODE; python3 map.py; test -d __pycache__"
            })
    void filtersRunSideBySide(String filter) throws Exception {
        Files.writeString(folder.resolve("module.py"), "def same(line): return line\n");
        Files.writeString(
                folder.resolve("map.py"), "import sys, module\nfor l in sys.stdin: sys.stdout.write(module.same(l))\n");

        Outcome sengi = runWithMeeting(mapper(filter + " && meet"));

        assertThat(sengi.lines()).containsExactly("first map\t", "last m\t", "second m\t", "third m\t");
        assertThat(sengi.notices()).noneMatch(line -> line.contains("one at a time"));
    }

    @Test
    void reducersRunSideBySideToo() throws Exception {
        input("a\n", "b\n", "c\n", "d\n");
        String reducer = inFolder("cat; meet");

        Outcome sengi = runWithMeeting(streaming("-mapper", "cat", "-reducer", reducer, "-numReduceTasks", "4")
                .with("sengi.threads", 2));

        assertThat(sengi.lines()).containsExactlyInAnyOrder("a\t", "b\t", "c\t", "d\t");
    }

    @Test
    void scriptsThatAlwaysWriteRunOnceAndInOrder() throws Exception {
        Outcome sengi = oracle.run(
                Engine.SENGI,
                mapper("c=$(cat count 2>/dev/null); sleep 0.05; echo $c$n > count; cat > fixed; echo $c; rm fixed"));

        assertThat(sengi.lines()).containsExactly("\t", "0\t", "01\t", "012\t");
        assertThat(folder.resolve("count")).hasContent("0123");
        assertThat(String.join("\n", sengi.notices())).contains("one at a time", "writes " + folder + "/count");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ": > new",
                "echo >> old",
                "rm -f old",
                "mkdir -p new",
                "ln -sf old new",
                "chmod 600 old",
                "touch -c old",
                "perl -e 'rename \"old\", \"new\"'",
                "perl -e 'truncate \"old\", 0'",
                "flock old true",
                "exec 3< old; echo > /dev/fd/3",
                "(sleep 0.1; : > new) >/dev/null 2>&1 &"
            })
    void everyKindOfChangeIsSeen(String change) throws Exception {
        Files.writeString(folder.resolve("old"), "old");

        Outcome sengi = oracle.run(Engine.SENGI, mapper("cat; " + change));

        assertThat(sengi.lines()).hasSize(4);
        assertThat(sengi.notices()).anyMatch(line -> line.contains("one at a time"));
    }

    @Test
    void aServerHearsFromEachTaskOnceAndInOrder() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 10, InetAddress.getByName("127.0.0.1"))) {
            Outcome sengi = runWithMeeting(mapper("""
                    cat; meet; [ $n = 1 ] && sleep 0.3
                    [ $n = 0 ] || bash -c "printf $n > /dev/tcp/127.0.0.1/%d"
                    """.formatted(server.getLocalPort())));

            assertThat(String.join("\n", sengi.notices())).contains("one at a time", "connects to a server");
            for (char task = '1'; task <= '3'; task++) {
                try (Socket client = server.accept()) {
                    assertThat(client.getInputStream().read()).isEqualTo(task);
                }
            }
        }
    }

    /** Python has listed the folder for its imports by then, which must not count as having seen the new file. */
    @Test
    void lateWritersTakeTurns() throws Exception {
        Files.writeString(folder.resolve("map.py"), """
                import os, subprocess, sys, time
                n = os.environ["mapreduce_task_partition"]
                sys.stdout.write(sys.stdin.read())
                if n in "12": subprocess.call(["sleep", "%s"])
                if n == "1": time.sleep(0.3)
                if n != "0": open("log", "a").write(n)
                """.formatted(MEETING_SECONDS));

        Outcome sengi = runWithMeeting(mapper("python3 map.py"));

        assertThat(sengi.lines()).hasSize(4);
        assertThat(folder.resolve("log")).hasContent("123");
    }

    @Test
    void waitingForAnEarlierTaskIsNoStall() throws Exception {
        Driver driver = mapper("""
                cat; meet
                if [ $n = 1 ]; then for i in $(seq 30); do sleep 0.1; echo reporter:status:busy >&2; done; fi
                if [ $n = 2 ]; then : > new; fi
                """);

        assertThat(runWithMeeting(driver.with("mapreduce.task.timeout", 2_000)).lines())
                .hasSize(4);
    }

    @Test
    void aTaskThatLooksAfterAChangeWaitsForAllOfIt() throws Exception {
        Outcome sengi = runWithMeeting(mapper("""
                cat > /dev/null; meet
                if [ $n = 1 ]; then echo half > note; sleep 0.3; echo whole > note; fi
                if [ $n = 2 ]; then until [ -e /proc/self/cwd/note ]; do sleep 0.01; done; cat note; fi
                """));

        assertThat(sengi.lines()).containsExactly("whole\t");
    }

    @ParameterizedTest
    @CsvSource({
        "cat old, echo new > old, old",
        "cat link, echo new > old, link",
        "cat new || true, echo > new, new",
        "echo sub/*, echo > sub/new, sub",
        "python3 -c \"import os; os.listdir('sub')\", echo > sub/new, sub"
    })
    void aChangeToWhatALaterTaskHasSeenFailsTheJob(String look, String change, String name) throws Exception {
        Files.createSymbolicLink(folder.resolve("link"), Files.writeString(folder.resolve("old"), "old"));
        Files.createDirectory(folder.resolve("sub"));

        Outcome sengi = runWithMeeting(
                mapper("cat; if [ $n = 2 ]; then %s; fi; meet; if [ $n = 1 ]; then %s; fi".formatted(look, change)));

        assertThat(sengi.files()).doesNotContainKey("_SUCCESS");
        assertThat(sengi.report().failureInfo())
                .contains(folder.resolve(name) + " changed while map task 1 ran, after task 2", "--threads 1");
    }

    @Test
    void aTemporaryFileThatStaysIsAChange() throws Exception {
        Outcome sengi = oracle.run(Engine.SENGI, mapper("cat > /dev/null; mktemp"));
        for (String line : sengi.lines()) {
            Files.delete(Path.of(line.strip()));
        }

        assertThat(String.join("\n", sengi.notices())).contains("one at a time", " leaves /");
    }

    @Test
    void aTemporaryNameThatALaterTaskHasTakenFailsTheJob() throws Exception {
        Outcome sengi = runWithMeeting(mapper("""
                lock() { perl -MFcntl -e '$f = shift; sysopen F, $f, O_RDWR|O_CREAT|O_EXCL, 0600; unlink $f' $TMPDIR/lock$PPID; }
                cat; if [ $n = 2 ]; then lock; fi; meet; if [ $n = 1 ]; then lock; fi
                """));

        assertThat(sengi.report().failureInfo()).contains("tasks 1 and 2 both write", "--threads 1");
    }

    @Test
    void aFailureEndsAHeldScriptBeforeItsChange() throws Exception {
        Outcome sengi = runWithMeeting(mapper("cat; meet; case $n in 1) sleep 0.2; exit 4;; 2) : > new;; esac"));

        assertThat(sengi.report().failureInfo()).contains("exited with code 4");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aWatchedScriptHasHadoopsEnvironmentDescriptorsAndSignals() throws Exception {
        String mapper = inFolder("""
                env | grep -E '^(PERL|LC_ALL|SENGI_HIDDEN)' | sort; grep SigIgn /proc/self/status; ls /proc/self/fd
                trap 'echo caught' USR1; kill -USR1 $$; cat
                """);

        oracle.assertSame(streaming(
                        "-mapper",
                        mapper,
                        "-cmdenv",
                        "PERL5OPT=-Mmissing",
                        "-cmdenv",
                        "LC_ALL=xx_XX",
                        "-reducer",
                        "NONE")
                .with("sengi.threads", 2));
    }

    private Driver mapper(String body) throws IOException {
        return streaming("-mapper", inFolder(body)).with("sengi.threads", 2);
    }

    private String inFolder(String body) throws IOException {
        return script("script", """
                cd %s; n=$mapreduce_task_partition
                meet() { case $n in 1|2) sleep %s;; esac 2>/dev/null; true; }
                %s""".formatted(folder, MEETING_SECONDS, body));
    }

    private Outcome runWithMeeting(Driver driver) throws Exception {
        FutureTask<Outcome> job = new FutureTask<>(() -> oracle.run(Engine.SENGI, driver));
        new Thread(job).start();
        List<ProcessHandle> sleeping = List.of();
        while (sleeping.size() < 2 && !job.isDone()) {
            Thread.sleep(20);
            sleeping = ProcessHandle.current()
                    .descendants()
                    .filter(process -> process.info().commandLine().orElse("").endsWith("sleep " + MEETING_SECONDS))
                    .toList();
        }
        sleeping.forEach(ProcessHandle::destroy);
        Outcome outcome = job.get();
        assertThat(sleeping)
                .as("tasks that ran at once, with %s", outcome.notices())
                .hasSize(2);
        return outcome;
    }
}
