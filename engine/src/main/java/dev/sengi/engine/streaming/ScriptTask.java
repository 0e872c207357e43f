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
import org.apache.hadoop.mapred.JobConf;

/** The scripts of one run of one task: the folder that they start in, and their processes. */
final class ScriptTask implements AutoCloseable {
    /** Hadoop makes the stand-ins by reflection, so they find their task through its configuration. */
    private static final String MARK_KEY = "sengi.streaming.task";

    private static final Map<String, ScriptTask> RUNNING = new ConcurrentHashMap<>();

    private final String mark;
    private final Path folder;
    /** The settings that the stand-ins have displaced, which scripts see as they were. */
    private final Map<String, String> displaced = new HashMap<>();

    private final List<ProcessFamily> families = new ArrayList<>();
    private boolean stopped;

    /** @param mark unique on the machine, and the start of no other task's */
    ScriptTask(String mark, Path folder) {
        this.mark = mark;
        this.folder = folder;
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

    Path folder() {
        return folder;
    }

    synchronized ProcessFamily start(ScriptCommand command, JobConf taskConf) throws IOException {
        if (stopped) {
            throw new InterruptedIOException("The job was stopped before " + command + " started");
        }
        JobConf visible = new JobConf(taskConf);
        displaced.forEach(visible::set);
        visible.unset(MARK_KEY);
        Map<String, String> environment = ScriptEnvironment.of(visible);
        String familyMark = mark + families.size() + ".";
        environment.put(ProcessFamily.MARK_VARIABLE, familyMark);
        ProcessFamily family = new ProcessFamily(command.start(environment), familyMark);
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
