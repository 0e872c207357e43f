package dev.sengi.conformance.careless;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Oracle;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;

/**
 * Runs the programs of consecutive seeds in each {@link Way}, and goes on after a difference. The folder of a program
 * that differed is kept, with its source, input and outputs.
 */
public final class Series {
    private static final int BATCH = 100;

    private final Tally tally = new Tally();
    private final Map<String, String> settings;

    /** A line for each run on Sengi, to learn what kept a program from running in parallel. */
    private final PrintWriter journal;

    private Series(Map<String, String> settings, PrintWriter journal) {
        this.settings = settings;
        this.journal = journal;
    }

    /** For long runs, without a test's time limit. Takes the first seed, the number of programs and a folder. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Tally tally = run(Long.parseLong(args[0]), Integer.parseInt(args[1]), Map.of(), Path.of(args[2]));
        System.out.println(tally);
        // A job that hangs would keep the JVM alive.
        System.exit(tally.differences().isEmpty() ? 0 : 1);
    }

    /** @param settings for the runs on Sengi */
    static Tally run(long firstSeed, int count, Map<String, String> settings, Path folder)
            throws IOException, InterruptedException {
        try (BatchCompiler compiler = new BatchCompiler(Files.createDirectories(folder.toAbsolutePath()));
                PrintWriter journal = new PrintWriter(Files.newBufferedWriter(folder.resolve("journal.txt")), true)) {
            Series series = new Series(settings, journal);
            for (int done = 0; done < count; done += BATCH) {
                List<Program> batch = LongStream.range(done, Math.min(count, done + BATCH))
                        .mapToObj(index -> Composer.compose(firstSeed + index))
                        .toList();
                for (Program program : batch) {
                    FileUtils.deleteDirectory(compiler.folderOf(program).toFile());
                }
                compiler.compile(batch);
                for (Program program : batch) {
                    series.compare(program, compiler.folderOf(program));
                }
                System.out.printf(
                        "%d programs, %d with a difference%n",
                        done + batch.size(), series.tally.differences().size());
            }
            return series.tally;
        }
    }

    private void compare(Program program, Path folder) throws IOException, InterruptedException {
        Oracle oracle = new Oracle(folder);
        List<String> files = program.input().files();
        for (int i = 0; i < files.size(); i++) {
            oracle.write("in/" + i + ".txt", files.get(i));
        }
        tally.addProgram(program);
        List<Way> differing = new ArrayList<>();
        Run stock = null;
        for (Way way : Way.values()) {
            try {
                Run run = new Run(program, way, settings, folder, oracle);
                tally.addRun(way, run);
                if (stock == null) {
                    assertThat(run.succeeded() || program.mayFail())
                            .as("a program without a failing idiom succeeds on Hadoop")
                            .isTrue();
                    stock = run;
                } else {
                    journal.printf("seed %d %s %s %s%n", program.seed(), way, program.description(), run);
                    run.assertSameAs(stock);
                }
            } catch (AssertionError e) {
                differing.add(way);
                System.out.printf(
                        "seed %d, %s, kept in %s%n%s%n%s%n%n",
                        program.seed(), way, folder, program.description(), e.getMessage());
                // A run that hangs leaves its output where the next would write.
                if (stock == null || Files.exists(folder.resolve("out"))) {
                    break;
                }
            }
        }
        if (differing.isEmpty()) {
            FileUtils.deleteDirectory(folder.toFile());
        } else {
            tally.addDifference(program, differing);
        }
    }
}
