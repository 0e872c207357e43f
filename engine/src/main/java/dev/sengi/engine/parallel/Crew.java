package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.Gate;
import dev.sengi.engine.parallel.gate.GatedThread;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;

/** The threads on which one phase's work runs ahead, and the count of its cores. Its monitor guards all scheduling. */
final class Crew {
    private static final long PAUSE_MILLIS = 20;

    private static final int MAX_PAUSES_FOR_DROPPED = 500;

    /** Most dropped work ends at its next record. What has not by then is in a loop of the job's own. */
    private static final long STUCK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    final int cores;
    final ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /** Set if dropped work may be unable to end, so that nobody waits for it. */
    volatile boolean leaveDroppedBehind;

    private final Runnable onFreeCore;
    private final ExecutorService threads;
    private final List<Piece> atWork = new ArrayList<>();
    private final List<Piece> stuck = new ArrayList<>();
    private final BitSet busyWorkers = new BitSet();
    private int threadsMade;
    private int admitted = 1;
    private boolean hasEndedAny;

    /** Call on the oldest work's thread, whose name, user and class loader the others get. */
    Crew(int cores, Runnable onFreeCore, Runnable onFullHeap) throws IOException {
        this.cores = cores;
        this.onFreeCore = onFreeCore;
        String name = Thread.currentThread().getName() + "-ahead-";
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        threads = Executors.newCachedThreadPool(work -> {
            PrivilegedAction<Boolean> life = () -> {
                work.run();
                return true;
            };
            Thread thread = new GatedThread(() -> user.doAs(life), name + nextThreadNumber());
            thread.setContextClassLoader(loader);
            Thread.UncaughtExceptionHandler usual = thread.getUncaughtExceptionHandler();
            thread.setUncaughtExceptionHandler((ended, failure) -> {
                if (failure instanceof OutOfMemoryError) {
                    onFullHeap.run();
                } else {
                    usual.uncaughtException(ended, failure);
                }
            });
            return thread;
        });
    }

    synchronized boolean hasFreeCore(boolean oldestHasOne) {
        return busyWorkers.cardinality() + (oldestHasOne ? 1 : 0) < admitted;
    }

    /** So many pieces may be at work, the oldest included. */
    synchronized void admit(int pieces) {
        admitted = pieces;
        onFreeCore.run();
    }

    /** Worker 0 is the oldest work's, and is given out last. */
    synchronized void start(Piece piece, Runnable afterwards) {
        int free = busyWorkers.nextClearBit(1);
        piece.worker = free < cores ? free : 0;
        threads.execute(() -> {
            try {
                runHere(piece);
                afterwards.run();
            } finally {
                synchronized (this) {
                    busyWorkers.clear(piece.worker);
                    onFreeCore.run();
                    notifyAll();
                }
            }
        });
        busyWorkers.set(piece.worker);
    }

    /** For a short task that counts as no core. */
    void start(Runnable work) {
        threads.execute(work);
    }

    /** On one of the crew's threads. */
    void runHere(Piece piece) {
        synchronized (this) {
            atWork.add(piece);
        }
        try {
            piece.run();
        } finally {
            synchronized (this) {
                atWork.remove(piece);
                hasEndedAny |= !piece.isReplay();
                if (stuck.remove(piece)) {
                    Gate.interruptLoops(-1);
                }
                notifyAll();
            }
        }
    }

    void runAndWait(Piece piece, Course course) throws IOException, InterruptedException {
        start(() -> runHere(piece));
        while (piece.endNanos == 0 && !leaveDroppedBehind) {
            course.checkNotStopped();
            synchronized (this) {
                if (piece.endNanos == 0) {
                    pause();
                }
            }
        }
    }

    /** Waits for news, or a moment. An interrupt is kept: the job's code may have left it, and a stop has its own flag. */
    synchronized void pause() {
        boolean interrupted = Thread.interrupted();
        try {
            wait(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized boolean hasEndedAny() {
        return hasEndedAny;
    }

    /** For work that has been dropped; gives up on it after a while. It allocates nothing while that work ends by itself. */
    synchronized void awaitIdle() {
        for (int pauses = 0; !atWork.isEmpty() && pauses < MAX_PAUSES_FOR_DROPPED; pauses++) {
            pause();
        }
    }

    synchronized boolean isIdle() {
        return atWork.isEmpty();
    }

    /** Takes in replays too. It allocates nothing. */
    synchronized void dropAll(String why) {
        for (int i = 0; i < atWork.size(); i++) {
            atWork.get(i).drop(why);
        }
    }

    /** @param atOnce whether the work must not even finish the loop that it is in, as that may be filling the heap */
    synchronized void breakLoops(boolean atOnce) {
        for (int i = 0; i < atWork.size(); i++) {
            Piece piece = atWork.get(i);
            if (piece.isDropped()
                    && !stuck.contains(piece)
                    && (atOnce || System.nanoTime() - piece.droppedNanos > STUCK_NANOS)) {
                Gate.interruptLoops(1);
                stuck.add(piece);
            }
        }
    }

    void close() {
        threads.shutdown();
    }

    private synchronized int nextThreadNumber() {
        return ++threadsMade;
    }
}
