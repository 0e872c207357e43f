package dev.sengi.engine.run;

import dev.sengi.engine.fs.JobCache;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.plan.JobPlan;
import dev.sengi.engine.plan.SubmittedSplits;
import dev.sengi.engine.shuffle.RunStore;
import dev.sengi.engine.streaming.ScriptJob;
import dev.sengi.engine.task.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobEndNotifier;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus.State;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job, on a thread of its own. That thread is no daemon, so a job outlives a driver that only submits it. */
public final class JobRun {
    private static final Logger LOG = LoggerFactory.getLogger(JobRun.class);

    final JobID id;
    final JobConf conf;
    final Path folder;
    final JobPlan plan;
    final RunStore store;
    final JobState state;
    final MapPhase mapPhase;
    final ReducePhase reducePhase;
    final @Nullable ScriptJob scripts;

    /** Kept from submission, because new threads do not inherit the user on every Java. */
    final UserGroupInformation user = UserGroupInformation.getCurrentUser();

    private final JobCache cache;
    private final Thread thread;
    private boolean stoppable = true;
    private volatile boolean stopped;
    private volatile @Nullable JobFailure failure;

    private JobRun(JobID id, JobConf conf, String jobFile, Path folder, JobCache cache, JobPlan plan)
            throws IOException {
        this.id = id;
        this.conf = conf;
        this.folder = folder;
        this.cache = cache;
        this.plan = plan;
        int threads = Math.max(plan.mapThreads(), plan.reduceThreads());
        boolean encrypt = conf.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false);
        store = RunStore.open(plan.budget(), threads, folder, encrypt);
        state = new JobState(
                id,
                conf.getJobName(),
                user.getShortUserName(),
                jobFile,
                plan.splits().count(),
                plan.reduces(),
                threads);
        scripts = ScriptJob.of(conf, folder);
        mapPhase = new MapPhase(this, plan);
        reducePhase = new ReducePhase(this, plan);
        PrivilegedAction<State> life = this::live;
        thread = new Thread(() -> user.doAs(life), id.toString());
        thread.setContextClassLoader(conf.getClassLoader());
        thread.setDaemon(false);
    }

    /**
     * Starts a job and returns while it runs.
     *
     * @param conf the job's own from now on
     * @param submitFolder where Hadoop's client wrote the splits
     * @param folder the job's scratch, which is deleted when it ends
     */
    public static JobState start(JobID id, JobConf conf, org.apache.hadoop.fs.Path submitFolder, Path folder)
            throws IOException {
        JobCache cache = JobCache.localize(conf, folder);
        try {
            JobPlan plan = new JobPlan(conf, new SubmittedSplits(id, conf, submitFolder));
            plan.explain();
            String jobFile = JobSubmissionFiles.getJobConfPath(submitFolder).toString();
            JobRun run = new JobRun(id, conf, jobFile, folder, cache, plan);
            run.state.begin(run);
            for (JobObserver observer : Observers.all()) {
                observer.jobStarted(run.state);
            }
            run.thread.start();
            return run.state;
        } catch (IOException | RuntimeException | Error e) {
            cache.close();
            throw e;
        }
    }

    /** Only the first reason counts: later failures are its echoes. Null kills the job. */
    synchronized void stop(@Nullable JobFailure reason) {
        if (stoppable && !stopped) {
            failure = reason;
            stopped = true;
            thread.interrupt();
        }
    }

    void fail(TaskAttemptID taskId, @Nullable Task task, Throwable cause) {
        if (!stopped) {
            stop(JobFailure.ofTask(state.name(), taskId, task, cause));
            LOG.warn("{} failed", taskId, cause);
        }
    }

    void fail(String where, Throwable cause) {
        if (!stopped) {
            stop(JobFailure.ofJob(state.name(), where, cause));
            LOG.warn("{} failed", id, cause);
        }
    }

    boolean isStopped() {
        return stopped;
    }

    void checkNotStopped() throws InterruptedException {
        if (stopped) {
            throw new InterruptedException();
        }
    }

    private State live() {
        State result = State.FAILED;
        try {
            result = runToCommit();
        } finally {
            try {
                cleanUp();
                state.end(result, failure);
                for (JobObserver observer : Observers.all()) {
                    observer.jobEnded(state);
                }
            } finally {
                state.end(result, failure);
                state.announce();
            }
        }
        if (conf.getJobEndNotificationURI() != null) {
            JobEndNotifier.localRunnerNotification(
                    conf,
                    new org.apache.hadoop.mapred.JobStatus(
                            id, 1, 1, result.getValue(), user.getUserName(), "", "", ""));
        }
        return result;
    }

    private State runToCommit() {
        JobCommitter committer = null;
        String step = "before its first task";
        try {
            cache.takeLinks();
            committer = new JobCommitter(conf, id);
            committer.setUp();
            runTasks();
            refuseStops();
            checkNotStopped();
            step = "while committing its output";
            committer.commit();
            return State.SUCCEEDED;
        } catch (Throwable e) {
            refuseStops();
            if (!stopped) {
                failure = JobFailure.ofJob(state.name(), step, e);
                LOG.warn("{} failed", id, e);
            }
            if (committer != null) {
                committer.abort();
            }
            return failure == null ? State.KILLED : State.FAILED;
        }
    }

    private void runTasks() throws IOException, InterruptedException {
        plan.checkHadoopThreads();
        GcClock gc = new GcClock();
        try (mapPhase) {
            mapPhase.run();
        }
        reducePhase.runOn(mapPhase.output());
        Counters counters = new Counters();
        counters.findCounter(TaskCounter.GC_TIME_MILLIS).increment(gc.elapsedMillis());
        state.addCounters(counters);
    }

    /** From here on no interrupt can arrive and break a commit or a clean-up half way. */
    private synchronized void refuseStops() {
        stoppable = false;
        Thread.interrupted();
    }

    private void cleanUp() {
        try (plan;
                cache) {
            if (scripts != null) {
                scripts.close();
            }
            store.close();
            Scratch.delete(folder);
        } catch (IOException e) {
            LOG.warn("Could not clear the scratch folder {}", folder, e);
        }
    }
}
