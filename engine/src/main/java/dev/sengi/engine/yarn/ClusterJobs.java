package dev.sengi.engine.yarn;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's jobs that are running on a cluster. Ctrl-C kills them. A driver that ends of its own accord leaves them
 * running, as on Hadoop.
 */
final class ClusterJobs {
    private static final Map<String, ClusterJob> RUNNING = new ConcurrentHashMap<>();

    /** Submissions share it, and the hook waits for them, so that none slips through. */
    private static final ReadWriteLock SUBMITTING = new ReentrantReadWriteLock();

    private static boolean stopped;

    static {
        // Before the file systems close, and take the driver's temporary files with them.
        ShutdownHookManager.get()
                .addShutdownHook(ClusterJobs::killIfInterrupted, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    }

    interface Submission {
        JobStatus run() throws IOException, InterruptedException;
    }

    private ClusterJobs() {}

    static JobStatus submit(ClusterJob job, Submission submission) throws IOException, InterruptedException {
        SUBMITTING.readLock().lock();
        try {
            if (stopped) {
                throw new IOException("The job was not submitted: the JVM is shutting down");
            }
            JobStatus status = submission.run();
            String key = job.id().toString();
            RUNNING.put(key, job);
            job.follow(() -> RUNNING.remove(key));
            return status;
        } finally {
            SUBMITTING.readLock().unlock();
        }
    }

    static @Nullable ClusterJob find(JobID id) {
        return RUNNING.get(id.toString());
    }

    private static void killIfInterrupted() {
        if (!isExitingOnSignal()) {
            return;
        }
        SUBMITTING.writeLock().lock();
        stopped = true;
        SUBMITTING.writeLock().unlock();
        // Each takes a few seconds, and Hadoop gives a hook thirty.
        List<Thread> killers =
                RUNNING.values().stream().map(job -> new Thread(job::kill)).toList();
        killers.forEach(Thread::start);
        try {
            for (Thread killer : killers) {
                killer.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Java tells a hook nothing, but the thread that took the signal is named after it. A hang-up does not count. */
    private static boolean isExitingOnSignal() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().matches("SIG(INT|TERM) handler"));
    }
}
