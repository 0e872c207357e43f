package dev.sengi.engine.streaming;

import dev.sengi.engine.concurrent.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A script's stdout or stderr, and the thread that reads it. A read cannot be interrupted, and a process that the
 * script left behind may keep the pipe open for ever, so the reader can be abandoned while it waits.
 */
final class PipeReader extends InputStream {
    /**
     * A script that does not buffer writes a record at a time, and waking this thread for each costs it more than the
     * write. After so small a read the thread lets some gather, for far less time than such a script needs to fill a
     * pipe.
     */
    private static final int SMALL_READ_BYTES = 1 << 10;

    private static final long GATHER_NANOS = 200_000;

    interface Reading {
        void run() throws IOException;
    }

    private final InputStream pipe;
    private Thread thread = new Thread();
    private boolean trickling;
    private boolean waiting;
    private boolean abandoned;
    private long waitingSinceNanos;

    PipeReader(InputStream pipe) {
        this.pipe = pipe;
    }

    void start(String name, Reading reading, Consumer<Throwable> onFailure) {
        Runnable body = () -> {
            try (pipe) {
                reading.run();
            } catch (Throwable e) {
                if (!isAbandoned()) {
                    onFailure.accept(e);
                }
            }
        };
        thread = Daemons.unstarted(name, body);
        thread.start();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (trickling) {
            LockSupport.parkNanos(GATHER_NANOS);
        }
        setWaiting(true);
        int count = pipe.read(bytes, offset, length);
        trickling = count < Math.min(length, SMALL_READ_BYTES);
        setWaiting(false);
        return count;
    }

    /** For how long nothing has come. A pipe that has ended is silent for ever. */
    synchronized long silentMillis() {
        if (!thread.isAlive()) {
            return Long.MAX_VALUE;
        }
        return waiting ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - waitingSinceNanos) : 0;
    }

    /** Returns whether the pipe has ended, and all that came has been handled. */
    boolean endsWithin(long millis) throws InterruptedException {
        thread.join(millis);
        return !thread.isAlive();
    }

    /** Makes sure that the reader hands over nothing more. */
    void stop() {
        synchronized (this) {
            abandoned = true;
            if (waiting) {
                return;
            }
        }
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                thread.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean isAbandoned() {
        return abandoned;
    }

    private synchronized void setWaiting(boolean waiting) throws IOException {
        if (abandoned) {
            throw new IOException("The script's output is no longer wanted");
        }
        this.waiting = waiting;
        waitingSinceNanos = System.nanoTime();
    }
}
