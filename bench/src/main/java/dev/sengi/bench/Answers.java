package dev.sengi.bench;

import dev.sengi.bench.Contender.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * Keeps a peer's output for one workload and input, and checks the other outputs against it. It outlives the process,
 * so Sengi can be timed alone and still be checked.
 */
final class Answers {
    private final Workload workload;
    private final Path folder;

    Answers(Workload workload, Path folder) {
        this.workload = workload;
        this.folder = folder;
    }

    /** Checks the output, which it may take away, and returns a few words on the outcome for the table. */
    String check(Contender contender, Path output) throws IOException {
        Optional<Contender> reference = workload.contenders().stream()
                .filter(other -> other.isPeer() && Files.isDirectory(answerOf(other)))
                .findFirst();
        if (reference.isEmpty() && !contender.isPeer()) {
            return "UNCHECKED: no peer has run";
        }
        if (reference.isPresent()) {
            compare(reference.get(), contender, output);
        }
        if (contender.isPeer()
                && reference.map(kept -> rank(contender) < rank(kept)).orElse(true)) {
            FileUtils.deleteDirectory(folder.toFile());
            FileUtils.moveDirectory(output.toFile(), answerOf(contender).toFile());
            return "reference";
        }
        Contender kept = reference.orElseThrow();
        return kept.equals(contender) ? "reference" : "same as " + kept.name();
    }

    private void compare(Contender reference, Contender contender, Path output) throws IOException {
        try {
            if (reference.kind() == Kind.HADOOP && contender.kind() != Kind.OTHER) {
                Outputs.checkSameNames(answerOf(reference), output);
            }
            workload.comparison().check(answerOf(reference), output);
        } catch (BenchException e) {
            throw new BenchException("WRONG OUTPUT: " + e.getMessage() + "\n(if the job has changed since "
                    + reference.name() + " ran, delete " + folder + ")");
        }
    }

    private int rank(Contender contender) {
        return workload.contenders().indexOf(contender);
    }

    private Path answerOf(Contender contender) {
        return folder.resolve(contender.name());
    }
}
