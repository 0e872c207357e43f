package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A script's process and all that it has started.
 *
 * <p>A process whose parent has exited is nobody's descendant. It still carries the mark that it inherited in its
 * environment, which finds it on systems that show environments under {@code /proc}.
 *
 * @param mark the value of {@link #MARK_VARIABLE}
 * @param tracer null if the script is not watched
 */
record ProcessFamily(Child child, String mark, @Nullable Tracer tracer) {
    static final String MARK_VARIABLE = "SENGI_SCRIPT";

    /** A process may start another between being found and being killed. */
    private static final int MAX_SWEEPS = 10;

    private static final int MAX_NAMED = 5;

    Process head() {
        return child.process();
    }

    void kill() {
        List<ProcessHandle> descendants =
                head().isAlive() ? head().descendants().toList() : List.of();
        // Process.destroy would also close the pipes, and wait for whoever is writing to one.
        head().toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (tracer != null) {
            tracer.kill();
        }
        killMarked(mark);
    }

    /** Names those that still run, for the user. Empty if none can be found. */
    String describe() {
        return marked(mark).stream()
                .limit(MAX_NAMED)
                .map(process -> process.info().commandLine().orElse("?") + " (pid " + process.pid() + ")")
                .collect(Collectors.joining(", "));
    }

    /** Kills the processes whose mark starts with {@code prefix}. */
    static void killMarked(String prefix) {
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            List<ProcessHandle> marked = marked(prefix);
            if (marked.isEmpty()) {
                return;
            }
            marked.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private static List<ProcessHandle> marked(String prefix) {
        if (!Files.exists(Path.of("/proc/self/environ"))) {
            return List.of();
        }
        String entry = MARK_VARIABLE + "=" + prefix;
        return ProcessHandle.allProcesses()
                .filter(process -> environment(process).contains(entry))
                .toList();
    }

    private static String environment(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1);
        } catch (IOException goneOrAnotherUsers) {
            return "";
        }
    }
}
