package dev.sengi.engine.fs;

import dev.sengi.engine.config.Settings;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;

/** A thread that runs a job's tasks. Code that all jobs share, such as the file system, learns of each from its thread. */
public final class TaskThread extends Thread {
    private final boolean mayHaveHelpers;
    private volatile boolean abandoned;

    /** @param mayHaveHelpers whether its files may be written by further threads */
    public TaskThread(Runnable work, String name, boolean mayHaveHelpers) {
        super(work, name);
        this.mayHaveHelpers = mayHaveHelpers;
        setDaemon(true);
    }

    /** Another thread for the calling one's task. */
    public static TaskThread beside(Runnable work, String name) {
        return new TaskThread(work, name, true);
    }

    /** Its job ends without it. It can make no more files or folders, which would bring the cleared output back. */
    public void abandon() {
        abandoned = true;
    }

    /** Whether the calling thread's job has ended without it. */
    public static boolean isAbandoned() {
        return currentThread() instanceof TaskThread task && task.abandoned;
    }

    static void checkNotAbandoned() throws InterruptedIOException {
        if (isAbandoned()) {
            throw new InterruptedIOException("The job has been stopped");
        }
    }

    /** @param conf decides for threads that run no task */
    static boolean mayHaveHelpers(Configuration conf) {
        return currentThread() instanceof TaskThread task
                ? task.mayHaveHelpers
                : !"1".equals(new Settings(conf).text(Settings.THREADS));
    }
}
