package dev.sengi.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/**
 * A small process that kills the debugged JVM once the command is gone, even by SIGKILL. That JVM cannot watch for
 * itself: until a debugger attaches, and at a breakpoint, none of its threads run.
 */
final class DebugWatchdog {
    private DebugWatchdog() {}

    /** Takes the process id. Standard input is a pipe that only the command holds, so it ends when the command does. */
    public static void main(String[] args) throws IOException {
        // A handle knows its process's start time, and so never kills a later one with the same id.
        Optional<ProcessHandle> debugged = ProcessHandle.of(Long.parseLong(args[0]));
        System.in.transferTo(OutputStream.nullOutputStream());
        debugged.ifPresent(ProcessHandle::destroyForcibly);
    }
}
