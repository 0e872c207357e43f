package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A script's process and all that it has started.
 *
 * <p>A process whose parent has exited is nobody's descendant. It still carries the mark that it inherited in its
 * environment, which finds it on systems that show environments under {@code /proc}.
 *
 * @param mark the value of {@link #MARK_VARIABLE}
 */
record ProcessFamily(Process head, String mark) {
    static final String MARK_VARIABLE = "SENGI_SCRIPT";

    /** A process may start another between being found and being killed. */
    private static final int MAX_SWEEPS = 10;

    void kill() {
        List<ProcessHandle> descendants = head.isAlive() ? head.descendants().toList() : List.of();
        // Process.destroy would also close the pipes, and wait for whoever is writing to one.
        head.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        killMarked(mark);
    }

    /** Kills the processes whose mark starts with {@code prefix}. */
    static void killMarked(String prefix) {
        String entry = MARK_VARIABLE + "=" + prefix;
        boolean found = Files.exists(Path.of("/proc/self/environ"));
        for (int sweep = 0; found && sweep < MAX_SWEEPS; sweep++) {
            List<ProcessHandle> marked = ProcessHandle.allProcesses()
                    .filter(process -> environment(process).contains(entry))
                    .toList();
            marked.forEach(ProcessHandle::destroyForcibly);
            found = !marked.isEmpty();
        }
    }

    private static String environment(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1);
        } catch (IOException goneOrAnotherUsers) {
            return "";
        }
    }
}
