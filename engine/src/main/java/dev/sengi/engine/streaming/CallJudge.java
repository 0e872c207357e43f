package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sengi.engine.streaming.Look.Depth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what the calls of one script would do outside it. Whatever is not known to be harmless is a change. */
final class CallJudge {
    /** {@code O_WRONLY}, {@code O_RDWR}, {@code O_CREAT} and {@code O_TRUNC}. */
    private static final int WRITING = 0x243;

    /** {@code O_TMPFILE}: a file without a name, which no other process can find. */
    private static final int NAMELESS = 0x400000;

    /** {@code O_CREAT} and {@code O_EXCL}. With the mode below, this is how {@code mkstemp} opens a file. */
    private static final int MUST_BE_NEW = 0xc0;

    private static final int OWNER_ONLY = 0x180;
    private static final int UNIX_SOCKET = 1;

    /** Before Python first lists a folder to import from it, it asks about that folder so many times in a row. */
    private static final int LOOKS_BEFORE_IMPORT = 3;

    /** TCGETS, TCGETS2, TIOCGPGRP, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX. */
    private static final Set<Integer> HARMLESS_CONTROLS =
            Set.of(0x5401, 0x802c542a, 0x540f, 0x5413, 0x541b, 0x5421, 0x5450, 0x5451);

    /** Bash opens the terminal for writing whenever it starts. */
    private static final Pattern HARMLESS_DEVICE = Pattern.compile("/dev/(null|zero|u?random|tty)");

    private static final Pattern DESCRIPTOR = Pattern.compile("/dev/std(in|out|err)|(?:/dev|/proc/self)/fd/(\\d+)");
    private static final List<String> STANDARD_STREAMS = List.of("in", "out", "err");

    /** Where the C library asks for the names of users. */
    private static final Pattern NAME_SERVICE =
            Pattern.compile("(/var)?/run/(nscd|systemd/userdb)/.*|/var/lib/sss/pipes/nss");

    /** At most one part is set. The change completes a sentence that starts with the script. */
    record Verdict(
            @Nullable Look look,
            @Nullable Path temporaryFile,
            @Nullable String change) {
        static final Verdict HARMLESS = new Verdict(null, null, null);

        static Verdict change(String what) {
            return new Verdict(null, null, what);
        }
    }

    /** The script's own, such as those of a large {@code sort}. */
    private final Set<Path> temporaryFiles = ConcurrentHashMap.newKeySet();

    private final long tracerPid;
    private @Nullable Path lastAskedAbout;
    private int timesAsked;

    CallJudge(long tracerPid) {
        this.tracerPid = tracerPid;
    }

    /** For another thread, once the script has ended. Null if it has left none. */
    @Nullable
    Path leftTemporaryFile() {
        return temporaryFiles.stream().filter(Files::exists).findAny().orElse(null);
    }

    Verdict judge(StoppedCall stopped) {
        try {
            return switch (stopped.call.kind()) {
                case FREE -> Verdict.HARMLESS;
                case LOOK -> ask(stopped.path(0));
                case OPEN -> open(stopped);
                case CHANGE -> change(stopped);
                case CONNECT -> connect(stopped);
                case CONTROL -> harmlessIf(HARMLESS_CONTROLS.contains((int) stopped.argument(1)), stopped);
                // Without an address it goes where the socket was connected.
                case SEND -> harmlessIf(stopped.argument(4) == 0, stopped);
                case SIGNAL -> harmlessIf(isTraced((int) stopped.argument(0)), stopped);
                case OTHER -> harmlessIf(false, stopped);
            };
        } catch (IOException | RuntimeException unreadable) {
            return harmlessIf(false, stopped);
        }
    }

    private Verdict ask(@Nullable Path path) {
        if (path == null) {
            return Verdict.HARMLESS;
        }
        timesAsked = path.equals(lastAskedAbout) ? timesAsked + 1 : 1;
        lastAskedAbout = path;
        return look(path, Depth.ITSELF);
    }

    private Verdict open(StoppedCall stopped) throws IOException {
        Path path = stopped.path(0);
        long flags = stopped.afterPath(1);
        if (path == null
                || (flags & NAMELESS) != 0
                || isOwn(path)
                || HARMLESS_DEVICE.matcher(path.toString()).matches()) {
            return Verdict.HARMLESS;
        }
        if ((flags & MUST_BE_NEW) == MUST_BE_NEW
                && (int) stopped.afterPath(2) == OWNER_ONLY
                && Path.of(ScriptEnvironment.temporaryFolder()).equals(path.getParent())
                && Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
            temporaryFiles.add(path);
            return new Verdict(null, path, null);
        }
        Path held = heldDescriptor(path, stopped.thread);
        if ((flags & WRITING) != 0) {
            return held != null && !Files.isRegularFile(held) ? Verdict.HARMLESS : Verdict.change("writes " + path);
        }
        if (held != null) {
            return Verdict.HARMLESS;
        }
        if (Files.exists(path)
                && Files.readAttributes(path, BasicFileAttributes.class).isOther()) {
            return Verdict.change("takes data from " + path);
        }
        boolean imports = path.equals(lastAskedAbout) && timesAsked >= LOOKS_BEFORE_IMPORT && isPython(stopped.thread);
        lastAskedAbout = null;
        return look(path, imports ? Depth.MODULES : Depth.ENTRIES);
    }

    private Verdict change(StoppedCall stopped) throws IOException {
        for (int nth = 0; nth < stopped.call.paths().size(); nth++) {
            Path path = stopped.path(nth);
            if (path == null || !isOwn(path)) {
                return path == null ? harmlessIf(false, stopped) : Verdict.change("changes " + path);
            }
        }
        return Verdict.HARMLESS;
    }

    private static Verdict connect(StoppedCall stopped) throws IOException {
        long address = stopped.argument(1);
        Path socket = stopped.memory(address, 1)[0] == UNIX_SOCKET ? stopped.pathAt(address + Short.BYTES) : null;
        if (socket != null && NAME_SERVICE.matcher(socket.toString()).matches()) {
            return Verdict.HARMLESS;
        }
        return Verdict.change("connects to " + (socket == null ? "a server" : socket));
    }

    /** What {@code /proc} shows differs from one process to the next, and no script leaves anything there. */
    private Verdict look(Path path, Depth depth) {
        boolean unimportant = path.startsWith("/proc")
                || isOwn(path)
                || DESCRIPTOR.matcher(path.toString()).matches()
                || HARMLESS_DEVICE.matcher(path.toString()).matches();
        return unimportant ? Verdict.HARMLESS : new Verdict(new Look(path, depth), null, null);
    }

    private boolean isOwn(Path path) {
        return temporaryFiles.contains(path) || Look.isPythonCache(path);
    }

    private static Verdict harmlessIf(boolean harmless, StoppedCall stopped) {
        return harmless ? Verdict.HARMLESS : Verdict.change("makes the system call " + stopped.call.name());
    }

    /** Null unless the path is a name such as {@code /dev/stderr}. */
    private static @Nullable Path heldDescriptor(Path path, Path thread) {
        Matcher name = DESCRIPTOR.matcher(path.toString());
        if (!name.matches()) {
            return null;
        }
        return thread.resolve(
                "fd/" + (name.group(1) == null ? name.group(2) : STANDARD_STREAMS.indexOf(name.group(1))));
    }

    private static boolean isPython(Path thread) throws IOException {
        return Files.readSymbolicLink(thread.resolve("exe")).toString().matches(".*/(python|pypy)[^/]*");
    }

    private boolean isTraced(int pid) throws IOException {
        return Files.readString(Path.of("/proc/" + pid + "/status"), ISO_8859_1)
                .contains("\nTracerPid:\t" + tracerPid + "\n");
    }
}
