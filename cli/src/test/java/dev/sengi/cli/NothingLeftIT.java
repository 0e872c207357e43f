package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.drivers.Load;
import dev.sengi.cli.drivers.Mishap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Processes that are stopped, that cannot write, or that run side by side. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links, signals and ulimit")
class NothingLeftIT {
    @TempDir
    Path folder;

    private Path scratch;
    private Sengi sengi;

    @BeforeEach
    void makeFiles() throws IOException {
        scratch = folder.resolve("scratch");
        sengi = new Sengi(folder).options("-Dmapreduce.cluster.local.dir=" + scratch);
        Files.writeString(folder.resolve("cached"), "content");
    }

    @Test
    void aTerminatedDriverLeavesNothingAndStartsNoFurtherJob() {
        assertThat(jar(Mishap.class, "TERM", "cached", "out", "next").exitCode())
                .isEqualTo(143);

        assertThat(folder.resolve("out")).isEmptyDirectory();
        assertThat(folder.resolve("next")).doesNotExist();
        assertCleared();
    }

    @Test
    void aTaskThatExitsIsNamedAndSetsTheExitCode() {
        Sengi.Result result = jar(Mishap.class, "exit", "cached", "out");

        assertThat(result.exitCode()).isEqualTo(7);
        assertThat(result.err()).contains("a task called System.exit", "Mishap$Obeying.run");
        assertThat(folder.resolve("out")).isEmptyDirectory();
        assertCleared();
    }

    @Test
    void theNextRunClearsUpAfterAKilledOne() throws IOException {
        assertThat(jar(Mishap.class, "KILL", "cached", "out").exitCode()).isEqualTo(137);
        assertThat(folder.resolve("alias")).isSymbolicLink();
        assertThat(folder.resolve("out").toFile().list()).containsExactly("_temporary");
        Files.createDirectories(scratch.resolve("sengi-scratch-without-lock/job-1"));

        jar(Mishap.class, "nothing", "cached", "next").succeeded();

        assertCleared();
    }

    @Test
    void aSpillThatFindsNoRoomNamesTheFolderAndTheSetting() throws IOException {
        Sengi.Result result = withFilesOfOneMegabyte("-Dsengi.memory=1m", "-Dkeys=1");

        assertThat(result.err()).contains("could not write map output to " + scratch, "mapreduce.cluster.local.dir");
    }

    @Test
    void outputThatFindsNoRoomNamesTheFileAndTheSetting() throws IOException {
        Sengi.Result result = withFilesOfOneMegabyte("-Dsengi.memory=200m", "-Dkeys=1000000");

        assertThat(result.err()).contains("Cannot write " + folder.resolve("out"), "fileoutputformat.outputdir");
    }

    @Test
    void outputThatCannotBeMadeIsNamed() throws IOException {
        Files.writeString(folder.resolve("in"), "0 10\n");

        Sengi.Result result = jar(Load.class, "in", "cached/out");

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains(folder.resolve("cached").toString(), "fileoutputformat.outputdir");
        assertCleared();
    }

    @Test
    void twentyProcessesEachFindTheirOwnCacheFileUnderOneName() throws IOException {
        for (int i = 0; i < 20; i++) {
            Files.writeString(folder.resolve("cached" + i), "content " + i);
        }

        atOnce(20, i -> jar(Mishap.class, "nothing", "cached" + i, "out" + i)).forEach(Sengi.Result::succeeded);

        for (int i = 0; i < 20; i++) {
            assertThat(folder.resolve("out" + i + "/part-m-00000")).hasContent("content " + i);
        }
        assertCleared();
    }

    @Test
    void ofTwoProcessesThatRaceForAnOutputOneIsRefused() throws IOException {
        Files.createDirectory(folder.resolve("arrivals"));
        Files.writeString(folder.resolve("cached0"), "content 0");
        Files.writeString(folder.resolve("cached1"), "content 1");

        List<Sengi.Result> results = atOnce(2, i -> jar(Mishap.class, "meet", "cached" + i, "out"));

        int winner = results.get(0).exitCode() == 0 ? 0 : 1;
        results.get(winner).succeeded();
        assertThat(results.get(1 - winner).err()).contains("FileAlreadyExistsException");
        assertThat(folder.resolve("out/part-m-00000")).hasContent("content " + winner);
        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("part-m-00000", ".part-m-00000.crc", "_SUCCESS", "._SUCCESS.crc");
        assertCleared();
    }

    /** The system then fails a write as it would on a full disk, which only root could provide. */
    private Sengi.Result withFilesOfOneMegabyte(String... settings) throws IOException {
        Files.writeString(folder.resolve("in"), "0 1000000\n");
        Sengi.script(
                folder.resolve("limited"), "ulimit -f 2048\nexec '" + Sengi.HOME.resolve("bin/sengi") + "' \"$@\"");
        sengi.launcher(folder.resolve("limited")).env("SENGI_CACHE", "off").env("LC_ALL", "C");

        Sengi.Result result = jar(Load.class, settings[0], settings[1], "in", "out");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(folder.resolve("out")).isEmptyDirectory();
        assertCleared();
        return result;
    }

    private Sengi.Result jar(Class<?> main, String... args) {
        return sengi.run(Stream.concat(Stream.of("jar", Sengi.jarOf(main), main.getName()), Stream.of(args))
                .toArray());
    }

    private static List<Sengi.Result> atOnce(int count, IntFunction<Sengi.Result> run) {
        List<CompletableFuture<Sengi.Result>> started = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> run.apply(i), work -> new Thread(work).start()))
                .toList();
        return started.stream().map(CompletableFuture::join).toList();
    }

    private void assertCleared() {
        assertThat(scratch).isEmptyDirectory();
        assertThat(folder.toFile().list()).doesNotContain("alias");
    }
}
