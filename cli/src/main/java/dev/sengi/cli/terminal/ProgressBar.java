package dev.sengi.cli.terminal;

import dev.sengi.engine.concurrent.Daemons;
import dev.sengi.engine.observe.JobView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Keeps the screen's status line showing the oldest job that is running. */
final class ProgressBar implements Runnable {
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int WIDTH = 20;

    private final Screen screen;
    private final List<JobView> running = new ArrayList<>();
    private boolean started;

    ProgressBar(Screen screen) {
        this.screen = screen;
    }

    synchronized void add(JobView job) {
        running.add(job);
        if (!started) {
            started = true;
            screen.watchOutput();
            Daemons.start("sengi-progress", this);
        }
    }

    synchronized void remove(JobView job) {
        running.remove(job);
        screen.eraseStatus();
    }

    synchronized void clear() {
        running.clear();
        screen.eraseStatus();
    }

    @Override
    public void run() {
        while (true) {
            LockSupport.parkNanos(REDRAW_NANOS);
            draw();
        }
    }

    /** Jobs are read outside the lock, as a job may hold one of its own while it reports its end. */
    private void draw() {
        List<JobView> jobs = snapshot();
        if (!jobs.isEmpty()) {
            show(jobs.get(0), status(jobs.get(0), jobs.size() - 1));
        }
    }

    private synchronized List<JobView> snapshot() {
        return List.copyOf(running);
    }

    private synchronized void show(JobView job, String status) {
        if (running.contains(job)) {
            screen.showStatus(status);
        }
    }

    private static String status(JobView job, int others) {
        float done = job.reduces() == 0 ? job.mapProgress() : (job.mapProgress() + job.reduceProgress()) / 2;
        int filled = Math.max(0, Math.min(WIDTH, (int) (done * WIDTH)));
        return "[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "]"
                + " map " + (int) (100 * job.mapProgress()) + "%"
                + (job.reduces() == 0 ? "" : "  reduce " + (int) (100 * job.reduceProgress()) + "%")
                + "  " + TimeUnit.NANOSECONDS.toSeconds(job.elapsedNanos()) + " s  " + Summary.title(job)
                + (others == 0 ? "" : " and " + others + " more");
    }
}
