package dev.sengi.engine.streaming;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.fs.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The scripts of one Streaming job. No process that they start outlives it, or the JVM. */
public final class ScriptJob implements AutoCloseable {
    /**
     * Set by a driver that has linked Python files which Hadoop would have copied into the working folder. Python
     * seeks modules where a link leads, so it must be told to look in that folder too.
     */
    public static final String LINKED_PYTHON_KEY = "sengi.streaming.linked-python";

    /** Only loaded with the first Streaming job. */
    private static final class Live {
        static final Set<ScriptJob> JOBS = ConcurrentHashMap.newKeySet();

        static {
            Scratch.beforeExit(() -> JOBS.forEach(ScriptJob::close));
        }
    }

    private final JobConf conf;
    private final Path jobFolder;
    private final String mark = Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".";
    private final Set<ScriptTask> tasks = ConcurrentHashMap.newKeySet();
    private int taskCount;
    private volatile boolean stopped;

    private ScriptJob(JobConf conf, Path jobFolder) {
        this.conf = conf;
        this.jobFolder = jobFolder;
        Live.JOBS.add(this);
    }

    /**
     * Null unless the job runs scripts.
     *
     * @param jobFolder scratch that the caller deletes after the job
     */
    public static @Nullable ScriptJob of(JobConf conf, Path jobFolder) {
        return runsScripts(conf, true) || runsScripts(conf, false) ? new ScriptJob(conf, jobFolder) : null;
    }

    /** Whether the job's maps, with their combiner, or else its reducers run any script. */
    public static boolean runsScripts(JobConf conf, boolean maps) {
        return !Role.inPhase(conf, maps).isEmpty();
    }

    /**
     * Null if the phase runs no script.
     *
     * @param parallel whether several of its tasks may run at once
     */
    public @Nullable ScriptPhase phase(boolean maps, boolean parallel) throws IOException {
        List<Role> roles = Role.inPhase(conf, maps);
        boolean standIns = roles.stream().allMatch(role -> role.hasStandIn(conf));
        if (roles.isEmpty()) {
            return null;
        }
        Path viewFolder = jobFolder.toRealPath().resolve(maps ? "map-views" : "reduce-views");
        ScriptPhase phase = new ScriptPhase(this, roles, new FolderViews(conf, viewFolder));
        if (!parallel && !isRerun()) {
            phase.takeTurnsFrom(0, null);
        } else if (!standIns) {
            phase.takeTurnsFrom(0, "the job starts them through a class of its own");
        }
        return phase;
    }

    /** Kills the running scripts, and lets no more start. */
    public synchronized void stop() {
        stopped = true;
        tasks.forEach(ScriptTask::stop);
    }

    @Override
    public void close() {
        stop();
        ProcessFamily.killMarked(mark);
        Live.JOBS.remove(this);
    }

    /** A rerun's scripts must stay in their views. */
    boolean isRerun() {
        return new Settings(conf).rerun() != Settings.Rerun.NO;
    }

    /** As {@link ScriptWrites#past}, for the first of these roles that gives a reason. */
    @Nullable
    String writePast(FolderView view, List<Role> roles) throws IOException {
        for (Role role : roles) {
            String reason = ScriptWrites.past(view, conf, role);
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }

    boolean isStopped() {
        return stopped;
    }

    synchronized ScriptTask begin(Path folder) {
        ScriptTask task = new ScriptTask(mark + taskCount++ + ".", folder);
        tasks.add(task);
        if (stopped) {
            task.stop();
        }
        return task;
    }

    void end(ScriptTask task) {
        task.close();
        tasks.remove(task);
    }
}
