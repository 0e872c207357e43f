package dev.sengi.engine.streaming;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Starts the scripts of one task, watched or not, and keeps their processes. */
final class ScriptTask implements AutoCloseable {
    /** Hadoop makes the stand-ins by reflection, so they find their task through its configuration. */
    private static final String MARK_KEY = "sengi.streaming.task";

    private static final Map<String, ScriptTask> RUNNING = new ConcurrentHashMap<>();

    private final String mark;
    private final ScriptPhase phase;
    private final int number;
    private final Path scratch;
    /** The settings that the stand-ins have displaced, which scripts see as they were. */
    private final Map<String, String> displaced = new HashMap<>();

    private final List<ProcessFamily> families = new ArrayList<>();
    private final AtomicInteger starts = new AtomicInteger();
    private boolean stopped;
    private volatile boolean hadInput;

    /** @param mark unique on the machine, and the start of no other task's */
    ScriptTask(String mark, ScriptPhase phase, int number, Path scratch) {
        this.mark = mark;
        this.phase = phase;
        this.number = number;
        this.scratch = scratch;
        RUNNING.put(mark, this);
    }

    static ScriptTask of(JobConf conf) {
        return Objects.requireNonNull(RUNNING.get(conf.get(MARK_KEY, "")), "a script was started outside its task");
    }

    /** Puts the stand-ins into a task's own configuration. */
    void prepare(JobConf conf) {
        conf.set(MARK_KEY, mark);
        for (Role role : Role.values()) {
            if (role.hasStandIn(conf)) {
                displaced.put(role.classKey(), conf.get(role.classKey()));
                conf.set(role.classKey(), role.standIn().getName());
            }
        }
    }

    void noteInput() {
        hadInput = true;
    }

    boolean hadInput() {
        return hadInput;
    }

    boolean isHeld() {
        return phase.isHeld(number);
    }

    /** May wait for the task's turn. */
    ProcessFamily start(ScriptCommand command, JobConf taskConf) throws IOException {
        JobConf visible = new JobConf(taskConf);
        displaced.forEach(visible::set);
        visible.unset(MARK_KEY);
        Map<String, String> environment = ScriptEnvironment.of(visible);
        String familyMark = mark + starts.getAndIncrement() + ".";
        environment.put(ProcessFamily.MARK_VARIABLE, familyMark);
        try {
            ProcessFamily watched = phase.watches() ? startWatched(command, environment, familyMark) : null;
            if (watched != null) {
                return watched;
            }
            phase.awaitTurn(number);
            Child child = command.start(command.builder(environment), scratch.resolve(familyMark));
            return keep(new ProcessFamily(child, familyMark, null));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The job was stopped before " + command + " started");
        }
    }

    /** Null if that cannot be done. Nothing of the script has run then, and the phase expects the worst of it. */
    private @Nullable ProcessFamily startWatched(
            ScriptCommand command, Map<String, String> environment, String familyMark)
            throws IOException, InterruptedException {
        Tracer.Gate gate = phase.gate(number, command);
        String obstacle = Tracer.obstacle();
        if (obstacle == null) {
            ProcessBuilder builder = command.builder(environment);
            gate.beforeLook(new Look(Path.of(builder.command().get(0)).toAbsolutePath(), Look.Depth.ITSELF));
            Tracer.putLauncherFirst(builder);
            Child launcher = command.start(builder, scratch.resolve(familyMark));
            Tracer tracer = null;
            try {
                tracer = Tracer.attach(launcher, gate);
            } finally {
                if (tracer == null) {
                    launcher.discard();
                }
            }
            if (tracer != null) {
                return keep(new ProcessFamily(launcher, familyMark, tracer));
            }
            obstacle = "the system refuses ptrace or seccomp";
        }
        gate.beforeChange("cannot be watched for writes (" + obstacle + ")");
        return null;
    }

    private synchronized ProcessFamily keep(ProcessFamily family) throws InterruptedException {
        if (stopped) {
            family.kill();
            family.child().discard();
            throw new InterruptedException();
        }
        families.add(family);
        return family;
    }

    synchronized void stop() {
        stopped = true;
        for (ProcessFamily family : families) {
            if (family.head().isAlive()) {
                family.kill();
            }
        }
    }

    @Override
    public void close() {
        stop();
        RUNNING.remove(mark);
    }
}
