package dev.sengi.engine.streaming;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sengi.engine.concurrent.Daemons;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a script, and all that it starts, before each system call that could concern the world outside, until its task
 * allows that call. Reads and writes of open descriptors never stop. This keeps honest scripts in order, and is no
 * defence against a hostile one.
 *
 * <p>Java cannot call {@code ptrace} and {@code seccomp}, so two Perl programs do. {@code launch.pl} sends a byte when
 * it may be traced, waits for one, and becomes the script. {@code trace.pl} sends a byte when it has attached, another
 * when the script has started, and then each {@link StoppedCall}, for which it awaits {@link #PASS} or {@link #RELEASE}.
 *
 * <p>The counts in {@code /proc/PID/io} would not do. They miss sockets and removed files, take the pipes inside a
 * pipeline for files, and tell only afterwards.
 */
final class Tracer {
    private static final int PASS = 'p';

    /** Passes this call and all later ones. */
    private static final int RELEASE = 'r';

    /** Python starts with some 100 stops, or 2,000 through pyenv. This many cost seconds, and more than cores gain. */
    private static final int MAX_STOPS = 50_000;

    /** A process closes its pipes a moment before it is gone. */
    private static final long LAST_EXIT_MILLIS = 2_000;

    private static final @Nullable File PERL = ScriptCommand.onPath("perl");
    private static final String LAUNCH = SystemCalls.resource("launch.pl");
    private static final String TRACE = SystemCalls.resource("trace.pl");

    /** Each method returns when the script may go on. */
    interface Gate {
        void beforeLook(Look look) throws InterruptedException;

        /** Returns false if another task has used that name, so that it is not one picked by chance. */
        boolean claimTemporary(Path file) throws ScriptFailure;

        /** After this, nothing more is asked. */
        void beforeChange(String what) throws ScriptFailure, InterruptedException;
    }

    private final Process process;
    private final Gate gate;
    private final CallJudge judge;
    private final Thread answering = Daemons.unstarted("sengi-script-tracer", this::answer);
    private volatile boolean released;
    private volatile @Nullable ScriptFailure refusal;

    private Tracer(Process process, Gate gate) {
        this.process = process;
        this.gate = gate;
        judge = new CallJudge(process.pid());
    }

    /** Why no script can be traced here. Null if it is worth trying. */
    static @Nullable String obstacle() {
        if (SystemCalls.HERE == null || !Files.exists(Path.of("/proc/self/mem"))) {
            return "that takes Linux with /proc, on x86-64 or AArch64";
        }
        return PERL == null ? "that takes perl on the PATH" : null;
    }

    /** Makes the builder start a launcher, which becomes its command after {@link #attach}. */
    static void putLauncherFirst(ProcessBuilder builder) {
        List<String> words = perl(LAUNCH, calls().numberOf("prctl"), calls().numberOf("seccomp"), calls().filter());
        words.addAll(builder.command());
        Map<String, String> environment = builder.command(words).environment();
        for (String name : List.copyOf(environment.keySet())) {
            if (name.startsWith("PERL")) {
                environment.put("SENGI_HIDDEN_" + name, environment.remove(name));
            }
        }
        // Perl would warn of a locale that is not installed.
        environment.put("PERL_BADLANG", "0");
    }

    /** Null if the system refuses, or the command cannot be started. Nothing of the script has run then. */
    static @Nullable Tracer attach(Child launcher, Gate gate) throws IOException {
        if (launcher.stdout().read() < 0) {
            return null;
        }
        String pid = Long.toString(launcher.process().pid());
        ProcessBuilder builder =
                new ProcessBuilder(perl(TRACE, calls().numberOf("ptrace"), calls().numberOf("wait4"), pid));
        builder.environment().keySet().removeIf(name -> name.startsWith("PERL") || name.startsWith("SENGI_"));
        Process process = builder.redirectError(Redirect.DISCARD).start();
        if (process.getInputStream().read() < 0) {
            return null;
        }
        send(launcher.process(), PASS);
        if (process.getInputStream().read() < 0) {
            return null;
        }
        Tracer tracer = new Tracer(process, gate);
        tracer.answering.start();
        return tracer;
    }

    /** Call when the script has ended. A process that it has left may do anything later, which counts as a change. */
    void finish() throws ScriptFailure, InterruptedException {
        if (!released && !process.waitFor(LAST_EXIT_MILLIS, MILLISECONDS)) {
            change("leaves a process running");
        }
        Path left = released ? null : judge.leftTemporaryFile();
        if (left != null) {
            change("leaves " + left);
        }
        checkRefusal();
    }

    /** Throws if the script was killed because the gate refused a change. */
    void checkRefusal() throws ScriptFailure {
        ScriptFailure failure = refusal;
        if (failure != null) {
            throw failure;
        }
    }

    /** Kills all traced processes with it, even one that is being held. */
    void kill() {
        process.toHandle().destroyForcibly();
        answering.interrupt();
    }

    private void answer() {
        DataInputStream questions = new DataInputStream(process.getInputStream());
        try {
            for (int stops = 1; !released; stops++) {
                CallJudge.Verdict verdict = judge.judge(new StoppedCall(questions, calls()));
                if (verdict.change() != null) {
                    change(verdict.change());
                } else if (verdict.temporaryFile() != null && !gate.claimTemporary(verdict.temporaryFile())) {
                    change("writes " + verdict.temporaryFile());
                } else if (stops == MAX_STOPS) {
                    change("asks about files too often to be watched");
                } else {
                    if (verdict.look() != null) {
                        gate.beforeLook(verdict.look());
                    }
                    send(process, PASS);
                }
            }
        } catch (ScriptFailure e) {
            refusal = e;
        } catch (IOException | InterruptedException allEndedOrKilled) {
            // Nothing is left to answer.
        } finally {
            if (!released) {
                process.toHandle().destroyForcibly();
            }
        }
    }

    private void change(String what) throws ScriptFailure, InterruptedException {
        gate.beforeChange(what);
        released = true;
        send(process, RELEASE);
    }

    private static void send(Process process, int message) {
        try {
            OutputStream pipe = process.getOutputStream();
            pipe.write(message);
            pipe.flush();
        } catch (IOException ended) {
            // The next read from it says so.
        }
    }

    private static List<String> perl(String program, String... arguments) {
        List<String> words = new ArrayList<>(List.of(String.valueOf(PERL), "-e", program, "--"));
        words.addAll(List.of(arguments));
        return words;
    }

    private static SystemCalls calls() {
        return Objects.requireNonNull(SystemCalls.HERE);
    }
}
