package dev.sengi.engine.run;

import dev.sengi.engine.fs.TaskThread;
import dev.sengi.engine.observe.TaskRecord;
import dev.sengi.engine.streaming.ScriptPhase;
import dev.sengi.engine.task.Task;
import dev.sengi.engine.task.TaskConf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's maps or its reducers: workers take the tasks in order of number until none is left or the job stops. */
abstract class Phase {
    private static final Logger LOG = LoggerFactory.getLogger(Phase.class);

    final JobRun job;
    final int threads;

    /** Until the heap proves too small for several instances of the mapper or reducer. */
    volatile boolean mayHaveLanes = true;

    private final TaskType type;
    private final int tasks;
    private final AtomicInteger started;
    private final AtomicInteger succeeded = new AtomicInteger();
    private final AtomicReferenceArray<@Nullable Task> running;
    private final CommitOrder commits = new CommitOrder();
    private final HeapTurns heapTurns = new HeapTurns();
    private volatile boolean stopped;
    private @Nullable ScriptPhase scripts;

    Phase(JobRun job, TaskType type, int tasks, int threads) {
        this.job = job;
        this.type = type;
        this.tasks = tasks;
        this.threads = threads;
        // Each worker starts with the task of its own number, so worker 0, on the driver's classes, always has one.
        started = new AtomicInteger(threads);
        running = new AtomicReferenceArray<>(threads);
    }

    /** @param spareThreads the task's share of the cores that run no task */
    abstract Task newTask(int worker, JobConf conf, TaskAttemptID id, int spareThreads);

    void taskSucceeded(Task task) {}

    /** The worker's task will run again, and may have been left at any point. */
    void taskDiscarded(int worker) {}

    /** Returns when all tasks have succeeded. The job is stopped by interrupting the thread that waits here. */
    final void run() throws IOException, InterruptedException {
        scripts = job.scripts == null ? null : job.scripts.phase(type == TaskType.MAP, threads > 1);
        Workers workers = new Workers(Math.min(threads, tasks));
        try {
            workers.start(type == TaskType.MAP ? "sengi-map-" : "sengi-reduce-", job, this::work);
            workers.await();
            job.stop.check();
            if (succeeded.get() != tasks) {
                throw new IllegalStateException("A task ended without a result or a failure");
            }
        } catch (InterruptedException | Error e) {
            // Nothing here allocates: the heap may be full.
            stopped = true;
            for (int worker = 0; worker < threads; worker++) {
                Task task = running.get(worker);
                if (task != null) {
                    task.cancel();
                }
            }
            workers.interrupt();
            if (job.scripts != null) {
                job.scripts.stop();
            }
            workers.awaitOrAbandon();
            throw e;
        }
    }

    final float progress() {
        float done = succeeded.get();
        for (Task task : runningTasks()) {
            done += task.progress();
        }
        return tasks == 0 ? 0 : Math.min(1, done / tasks);
    }

    final List<Task> runningTasks() {
        List<Task> found = new ArrayList<>();
        for (int worker = 0; worker < threads; worker++) {
            Task task = running.get(worker);
            if (task != null) {
                found.add(task);
            }
        }
        return found;
    }

    private void work(int worker) {
        int number = worker;
        while (number < tasks && runTask(worker, number)) {
            number = started.getAndIncrement();
        }
    }

    /** Returns whether to go on. */
    private boolean runTask(int worker, int number) {
        long startNanos = System.nanoTime();
        TaskAttemptID id = new TaskAttemptID(new TaskID(job.id, type, number), 0);
        Task task = null;
        try {
            JobConf conf = taskConf(worker, id);
            task = newTask(worker, conf, id, Math.max(0, job.plan.cores() - 1) / threads);
            // Whatever the last task left must not fail this one. A stop is not lost, as it sets its flag first.
            Thread.interrupted();
            running.set(worker, task);
            if (stopped || job.stop.isStopped()) {
                return false;
            }
            if (!ranToItsEnd(task, number, conf)) {
                task.discard();
                taskDiscarded(worker);
                return runTask(worker, number);
            }
            commits.commit(number, task, job.stop);
            taskSucceeded(task);
            ended(worker, task, startNanos, true);
            return true;
        } catch (Throwable e) {
            if (!stopped) {
                job.stop.fail(id, task == null ? null : whereabouts(task), e);
            }
            if (task != null && TaskThread.isAbandoned()) {
                discardLate(task);
            } else if (task != null) {
                ended(worker, task, startNanos, false);
            }
            return false;
        } finally {
            running.set(worker, null);
        }
    }

    /** Returns false if the task must start again. */
    private boolean ranToItsEnd(Task task, int number, JobConf conf)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (scripts != null) {
            scripts.run(number, conf, task::run);
            return true;
        }
        try {
            // Such a map leaves no trace: it shares no state, and its records go only to Sengi.
            if (threads > 1 && type == TaskType.MAP && job.plan.reduces() > 0 && job.plan.isThreadSafe()) {
                return heapTurns.run(task, job.stop);
            }
            task.run();
            return true;
        } catch (Throwable e) {
            if (task.laneCount() == 0 || !HeapTurns.isOutOfMemory(e)) {
                throw e;
            }
            mayHaveLanes = false;
            return false;
        }
    }

    /** Null if even that fails, as when the heap is full: the first failure is the one to report. */
    private static @Nullable String whereabouts(Task task) {
        try {
            String position = task.describePosition();
            return position == null ? task.describeInput() : task.describeInput() + ", " + position;
        } catch (RuntimeException | Error e) {
            return null;
        }
    }

    /** The job was aborted before this task ended, perhaps on a file system that let it go on writing. */
    private static void discardLate(Task task) {
        try {
            task.discard();
        } catch (IOException e) {
            LOG.warn("Could not clear the output of {}", task.id(), e);
        }
    }

    private JobConf taskConf(int worker, TaskAttemptID id) {
        ClassLoader loader = job.plan.loaderFor(worker);
        Thread.currentThread().setContextClassLoader(loader);
        JobConf conf = new TaskConf(job.conf);
        conf.setClassLoader(loader);
        conf.set(MRConfig.LOCAL_DIR, job.folder.resolve(id.toString()).toString());
        return conf;
    }

    private void ended(int worker, Task task, long startNanos, boolean success) {
        Counters counters = success ? task.counters() : new Counters();
        // Under the state's lock, so that nobody sees the task's counters twice or not at all.
        synchronized (job.state) {
            running.set(worker, null);
            job.state.addCounters(counters);
            job.state.noteLanes(task.laneCount());
            succeeded.addAndGet(success ? 1 : 0);
        }
        TaskRecord record = task.record(worker, startNanos, success, counters);
        job.state.tellObservers(observer -> observer.taskEnded(job.state, record));
    }
}
