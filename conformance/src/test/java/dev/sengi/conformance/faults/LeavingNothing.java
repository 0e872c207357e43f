package dev.sengi.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.engine.memory.MemoryBudget;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** After each test, no page, thread, open file or scratch file of its jobs may be left. */
public abstract class LeavingNothing extends AgainstHadoop {
    private static final int LOOKS = 500;

    private static volatile Set<Thread> earlierThreads = Set.of();

    @BeforeEach
    void noteThreads() {
        earlierThreads = Thread.getAllStackTraces().keySet();
    }

    @AfterEach
    void assertNothingIsLeft() throws Exception {
        Fault.none().arm();
        assertSoonEmpty("threads", LeavingNothing::threads);
        assertThat(MemoryBudget.reservedBytes()).as("reserved bytes").isZero();
        assertThat(openFiles()).as("open spill files").noneMatch(name -> name.contains("/spill"));
        // Hadoop's own readers and writers drop some streams unclosed when they fail, for the collector to close.
        assertSoonEmpty("open files", () -> {
            if (!openFiles().isEmpty()) {
                System.gc();
            }
            return openFiles();
        });
        try (Stream<Path> scratch = Files.walk(Files.createDirectories(local("scratch")))) {
            assertThat(scratch.filter(path -> path.getFileName().toString().startsWith("job-")))
                    .as("job folders, but for the empty one of a failed submission")
                    .hasSizeLessThanOrEqualTo(1)
                    .allSatisfy(folder -> assertThat(folder).isEmptyDirectory());
        }
    }

    Path local(String name) {
        return Path.of(oracle.path(name).toString());
    }

    protected static void assertSoonEmpty(String what, Callable<List<String>> left) throws Exception {
        for (int look = 0; look < LOOKS && !left.call().isEmpty(); look++) {
            Thread.sleep(10);
        }
        assertThat(left.call()).as(what).isEmpty();
    }

    protected static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !earlierThreads.contains(thread))
                .map(Thread::getName)
                .filter(name -> name.matches("sengi-(map|reduce|write).*|job_local.*"))
                .toList();
    }

    /** Empty where the system does not list them. */
    private List<String> openFiles() {
        List<String> open = new ArrayList<>();
        for (File link : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                Path file = Files.readSymbolicLink(link.toPath());
                if (file.startsWith(local("in").getParent()) && !file.toString().endsWith(".lock")) {
                    open.add(file.toString());
                }
            } catch (IOException closedMeanwhile) {
                // So it is not open.
            }
        }
        return open;
    }
}
