package dev.sengi.engine.fs;

import dev.sengi.engine.config.Settings;
import java.io.Closeable;
import java.io.File;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A thread that runs a job's tasks. Code that all jobs share, such as the file system, learns of each from its thread. */
public class TaskThread extends Thread {
    /** What a call of Sengi's local file system is about to do with a file. */
    public enum Access {
        LOOK,
        LIST,
        MAKE_FOLDER,
        CREATE,
        CHANGE;

        public boolean changes() {
            return this != LOOK && this != LIST;
        }
    }

    /** Is told before each access of one thread, and may stop it by throwing. */
    public interface FileWatcher {
        void accesses(File file, Access access);

        /** Closing it lets go of a file that was made for writing, and writes nothing more. */
        default void opened(Closeable file) {}
    }

    private @Nullable FileWatcher watcher;
    private final boolean mayHaveHelpers;
    private volatile boolean abandoned;

    /** @param mayHaveHelpers whether its files may be written by further threads */
    public TaskThread(Runnable work, String name, boolean mayHaveHelpers) {
        super(work, name);
        this.mayHaveHelpers = mayHaveHelpers;
        setDaemon(true);
    }

    /** On this thread. Null ends it. */
    protected final void watchFiles(@Nullable FileWatcher by) {
        watcher = by;
    }

    static void reportOpened(Closeable file) {
        if (currentThread() instanceof TaskThread task && task.watcher != null) {
            task.watcher.opened(file);
        }
    }

    static void report(File file, Access access) {
        if (currentThread() instanceof TaskThread task && task.watcher != null) {
            task.watcher.accesses(file, access);
        }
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
