package dev.sengi.engine.run;

import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.task.Task;
import java.io.IOException;

/**
 * Lets tasks run side by side until the heap proves too small for that, and one at a time from then on. A mapper that
 * loads a large table works on Hadoop's runner, which holds one such table where each worker here holds its own.
 */
final class HeapTurns {
    private static final int MAX_WRAPPERS = 10;

    private int running;
    private boolean oneAtATime;
    private boolean told;

    /** Returns false if the task ran out of memory while others could run, and should start again. */
    boolean run(Task task, Stop stop) throws IOException, InterruptedException, ClassNotFoundException {
        boolean alone = enter(stop);
        try {
            task.run();
            return true;
        } catch (Throwable e) {
            if (alone || !isOutOfMemory(e)) {
                throw e;
            }
            awaitOthersAfterFailure();
            return false;
        } finally {
            leave();
        }
    }

    /** Hadoop wraps what {@code configure} throws, and Java an error that a close has thrown once more. */
    static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_WRAPPERS && !(cause instanceof OutOfMemoryError); depth++) {
            cause = cause.getCause();
        }
        return cause instanceof OutOfMemoryError;
    }

    private synchronized boolean enter(Stop stop) throws InterruptedException {
        while (oneAtATime && running > 0) {
            wait();
        }
        stop.check();
        if (oneAtATime && !told) {
            told = true;
            Observers.notice("the heap is too small for several maps at once, so they now run one at a time");
        }
        running++;
        return oneAtATime;
    }

    /** Clearing up needs memory too, which the others may hold until they end. */
    private synchronized void awaitOthersAfterFailure() throws InterruptedException {
        oneAtATime = true;
        leave();
        try {
            while (running > 0) {
                wait();
            }
        } finally {
            running++;
        }
    }

    private synchronized void leave() {
        running--;
        notifyAll();
    }
}
