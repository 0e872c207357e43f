package dev.sengi.bench;

import dev.sengi.bench.input.Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Runs contenders at one workload, in turns, and checks every output. */
final class Race {
    private static final double WARM_UP_SCALE = 0.001;

    private final Workload workload;
    private final Input input;
    private final Programs programs;
    private final Path data;

    Race(Workload workload, double scale, Programs programs, Path data) {
        this.workload = workload;
        this.input = workload.input().scaled(scale);
        this.programs = programs;
        this.data = data;
    }

    /** A line for the shell that does what a timed run does. */
    String shellLine(Contender contender) throws IOException {
        Path folder = Files.createDirectories(folderOf(contender));
        return String.join(
                " && ",
                Run.quote(List.of("cd", folder.toString())),
                Run.quote(List.of("rm", "-rf", outputOf(contender).toString())),
                Run.quote(contender.commandLine(programs, input.makeIn(data), outputOf(contender))));
    }

    /** A contender that fails is reported and drops out; the others go on. */
    List<Result> run(List<Contender> contenders, int sengiRuns, int peerRuns) throws IOException {
        Path folder = input.makeIn(data);
        Answers answers = new Answers(
                workload, data.resolve("answers").resolve(workload.name()).resolve(folder.getFileName()));
        List<Result> results = contenders.stream().map(Result::new).toList();
        // Peers go first, so that there is an answer to check Sengi's against.
        List<Result> turns = results.stream()
                .sorted(Comparator.comparing(result -> !result.contender.isPeer()))
                .toList();
        for (int round = 0; round < Math.max(sengiRuns, peerRuns); round++) {
            for (Result result : turns) {
                if (!result.failed() && round < (result.contender.isPeer() ? peerRuns : sengiRuns)) {
                    takeTurn(result, answers);
                }
            }
        }
        return results;
    }

    private void takeTurn(Result result, Answers answers) throws IOException {
        Contender contender = result.contender;
        String label = workload.name() + ", " + contender.name() + ": ";
        try {
            if (!contender.isPeer() && result.runs.isEmpty()) {
                // Sengi's first run builds it and makes its class-data archive.
                runOnce(contender, workload.input().scaled(WARM_UP_SCALE));
            }
            Run run = runOnce(contender, input);
            System.err.println(label + Report.time(run.seconds()));
            result.add(run, answers.check(contender, outputOf(contender)));
            FileUtils.deleteDirectory(outputOf(contender).toFile());
        } catch (BenchException e) {
            System.err.println(label + e.getMessage());
            result.fail();
        }
    }

    private Run runOnce(Contender contender, Input what) throws IOException {
        Path folder = folderOf(contender);
        FileUtils.deleteDirectory(folder.toFile());
        Files.createDirectories(folder);
        Path files = what.makeIn(data);
        readIntoPageCache(files);
        return Run.of(contender.commandLine(programs, files, outputOf(contender)), folder);
    }

    private Path folderOf(Contender contender) {
        return programs.target().resolve("runs").resolve(workload.name()).resolve(contender.name());
    }

    private Path outputOf(Contender contender) {
        return folderOf(contender).resolve("out");
    }

    /** Before every run, since some systems drop idle pages within a minute: no contender waits for the disk. */
    private static void readIntoPageCache(Path folder) throws IOException {
        for (Path name : Outputs.dataFiles(folder)) {
            try (InputStream in = Files.newInputStream(folder.resolve(name))) {
                in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
