package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.drivers.Load;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The library, with no settings, in a heap far smaller than the job's data and with few file descriptors. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs ulimit")
class LittleMemoryIT {
    private static final int MAPS = 4;

    @TempDir
    Path folder;

    @Test
    void oneKeyWithMoreValuesThanFit() throws IOException {
        assertTotals(8_000_000, 1, "-Xmx48m");
    }

    @Test
    void aThousandReducers() throws IOException {
        assertTotals(2_000_000, 5000, "-Xmx48m", "-Dmapreduce.job.reduces=1000");
    }

    @Test
    void manyRecordsOfATwentiethOfTheHeap() throws IOException {
        assertTotals(60, 7, "-Xmx80m", "-Dbytes=4000000");
    }

    @Test
    void aMapperThatHoldsHalfOfTheHeap() throws IOException {
        assertTotals(1_000_000, 1000, "-Xmx64m", "-Dbytes=100", "-Dhold=32");
    }

    @Test
    void aMapperThatFillsTheHeapForGoodIsReportedAndClearedUp() throws IOException {
        Sengi.Result result = run(
                4,
                "-Xmx48m",
                "-Dhold=100",
                "-DforGood=true",
                "-Dsengi.isolation=shared",
                "-Dmapreduce.local.map.tasks.maximum=2");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("failed in map task", "OutOfMemoryError");
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    @Test
    void aRecordThatDoesNotFitBesideItsCopyIsReported() throws IOException {
        Sengi.Result result = run(4, "-Xmx64m", "-Dbytes=30000000", "-Dsengi.threads=1");

        assertThat(result.err()).contains("failed in map task 0", "OutOfMemoryError", "hint:");
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    private void assertTotals(long records, long keys, String heap, String... settings) throws IOException {
        List<String> all = new ArrayList<>(List.of(settings));
        all.add("-Dkeys=" + keys);
        run(records, heap, all.toArray(String[]::new)).succeeded();

        List<String> lines = new ArrayList<>();
        for (File part : folder.resolve("out").toFile().listFiles((unused, name) -> name.startsWith("part-"))) {
            lines.addAll(Files.readAllLines(part.toPath()));
        }
        List<String> expected = LongStream.range(0, keys)
                .mapToObj(key -> {
                    long count = (records - key + keys - 1) / keys;
                    return key + "\t" + count + " " + (count * key + keys * count * (count - 1) / 2);
                })
                .sorted()
                .toList();
        assertThat(lines.stream().sorted().toList()).isEqualTo(expected);
    }

    private Sengi.Result run(long records, String heap, String... settings) throws IOException {
        Files.write(
                folder.resolve("in"),
                LongStream.range(0, MAPS)
                        .mapToObj(map -> records * map / MAPS + " " + records * (map + 1) / MAPS)
                        .toList());
        Sengi.script(folder.resolve("limited"), "ulimit -n 256\nexec \"$@\"");
        String library = new Sengi(folder).run("classpath").succeeded().out().strip();
        List<Object> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                heap,
                "-XX:ActiveProcessorCount=2",
                "-cp",
                library + File.pathSeparator + Sengi.jarOf(Load.class),
                Load.class.getName(),
                "-Dmapreduce.cluster.local.dir=" + folder.resolve("scratch")));
        words.addAll(List.of(settings));
        words.addAll(List.of("in", "out"));
        Sengi.Result result =
                new Sengi(folder).launcher(folder.resolve("limited")).run(words.toArray());
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
        return result;
    }
}
