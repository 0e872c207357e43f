package dev.sengi.cli.terminal;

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
            Thread thread = new Thread(this, "sengi-progress");
            thread.setDaemon(true);
            thread.start();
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

    private synchronized void draw() {
        if (running.isEmpty()) {
            return;
        }
        JobView job = running.get(0);
        float done = job.reduces() == 0 ? job.mapProgress() : (job.mapProgress() + job.reduceProgress()) / 2;
        int filled = Math.max(0, Math.min(WIDTH, (int) (done * WIDTH)));
        screen.showStatus("[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "]"
                + " map " + (int) (100 * job.mapProgress()) + "%"
                + (job.reduces() == 0 ? "" : "  reduce " + (int) (100 * job.reduceProgress()) + "%")
                + "  " + TimeUnit.NANOSECONDS.toSeconds(job.elapsedNanos()) + " s  " + Summary.title(job)
                + (running.size() == 1 ? "" : " and " + (running.size() - 1) + " more"));
    }
}
