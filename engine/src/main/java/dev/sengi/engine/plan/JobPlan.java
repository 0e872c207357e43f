package dev.sengi.engine.plan;

import dev.sengi.engine.classes.TaskIsolation;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.memory.MemoryBudget;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.shuffle.MapOutput;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** How one job will run. Closing it lets go of the tasks' class loaders. */
public final class JobPlan implements AutoCloseable {
    private static final String HADOOP_MAP_THREADS = "mapreduce.local.map.tasks.maximum";
    private static final String HADOOP_REDUCE_THREADS = "mapreduce.local.reduce.tasks.maximum";

    private final JobConf conf;
    private final SubmittedSplits splits;
    private final int reduces;
    private final int cores;
    private final MemoryBudget budget;
    private final LanePlan lanes;

    /** Null when no two tasks could run at once anyway. */
    private final @Nullable TaskIsolation isolation;

    public JobPlan(JobConf conf, SubmittedSplits splits) {
        this.conf = conf;
        this.splits = splits;
        reduces = conf.getNumReduceTasks();
        if (reduces > MapOutput.MAX_PARTITIONS) {
            throw new IllegalArgumentException("The job asks for " + reduces + " reducers, and Sengi runs at most "
                    + MapOutput.MAX_PARTITIONS + ". Lower mapreduce.job.reduces.");
        }
        Settings settings = new Settings(conf);
        cores = settings.threads();
        budget = MemoryBudget.of(conf);
        boolean severalTasks = cores > 1 && Math.max(splits.count(), reduces) > 1;
        long laneBytes = LanePlan.minLaneBytes(settings, splits.inputBytes());
        boolean large = LanePlan.mayProveLarge(splits.inputBytes(), laneBytes);
        boolean analyse = severalTasks || settings.text(Settings.ISOLATION) != null || (cores > 1 && large);
        isolation = analyse ? TaskIsolation.choose(conf) : null;
        String notice = isolation == null ? null : isolation.notice();
        if (notice != null && severalTasks) {
            Observers.noticeOnce(notice);
        }
        lanes = new LanePlan(conf, this, laneBytes);
    }

    public SubmittedSplits splits() {
        return splits;
    }

    public int reduces() {
        return reduces;
    }

    /** The threads that the job may keep busy, with tasks or with work ahead of them. */
    public int cores() {
        return cores;
    }

    public MemoryBudget budget() {
        return budget;
    }

    public LanePlan lanes() {
        return lanes;
    }

    public int mapThreads() {
        return threads(splits.count(), HADOOP_MAP_THREADS);
    }

    public int reduceThreads() {
        boolean onlyMaps = isolation != null && isolation.parallel() && !isolation.parallelReduces();
        return onlyMaps ? 1 : threads(reduces, HADOOP_REDUCE_THREADS);
    }

    /** Call once for each task, on the worker's thread. */
    public ClassLoader loaderFor(int worker) {
        return isolation == null ? conf.getClassLoader() : isolation.loaderFor(worker);
    }

    /** For the job's committer. That of a rerun gets the classes that a task would, to spare the driver's statics. */
    public JobConf committerConf() {
        if (new Settings(conf).rerun() == Settings.Rerun.NO) {
            return conf;
        }
        JobConf copy = new JobConf(conf);
        copy.setClassLoader(loaderFor(0));
        return copy;
    }

    /** Whether two threads may run the job's code from one loader at once. */
    public boolean isThreadSafe() {
        return isolation != null && isolation.threadSafe();
    }

    /** Prints the plan, if the user asked for it. */
    public void explain() throws IOException {
        if (new Settings(conf).flag(Settings.EXPLAIN)) {
            Observers.notice(Explanation.of(conf, this));
        }
    }

    String howTasksRun() {
        if (isolation != null) {
            return isolation.reason();
        }
        String why = new Settings(conf).debugPort().isPresent()
                ? "the job is being debugged (--debug)"
                : cores == 1 ? "there is one thread (--threads)" : "no phase has more than one";
        return "one at a time, on the driver's classes: " + why;
    }

    /** Hadoop's local runner fails a job that allows itself no threads. */
    public void checkHadoopThreads() {
        for (String key : new String[] {HADOOP_MAP_THREADS, HADOOP_REDUCE_THREADS}) {
            if (conf.getInt(key, 1) < 1 && (reduces > 0 || key.equals(HADOOP_MAP_THREADS))) {
                throw new IllegalArgumentException("Configured " + key + " must be >= 1");
            }
        }
    }

    @Override
    public void close() {
        if (isolation != null) {
            isolation.close();
        }
    }

    /**
     * Never fewer than on Hadoop's local runner, unless Sengi's own setting says so: a job that asks for more threads
     * than cores may have tasks that mostly wait, perhaps for each other.
     */
    private int threads(int tasks, String hadoopKey) {
        int wanted = Math.max(isolation != null && isolation.parallel() ? cores : 1, conf.getInt(hadoopKey, 1));
        Settings settings = new Settings(conf);
        boolean limited =
                settings.text(Settings.THREADS) != null || settings.debugPort().isPresent();
        int limit = limited ? cores : Settings.MAX_THREADS;
        return Math.max(1, Math.min(tasks, Math.min(wanted, limit)));
    }
}
