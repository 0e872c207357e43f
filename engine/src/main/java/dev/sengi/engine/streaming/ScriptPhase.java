package dev.sengi.engine.streaming;

import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Runs a phase's scripts side by side, with the result of running them one by one in the working folder.
 *
 * <p>Each task runs in a {@link FolderView}. Its work is kept if neither it nor any task before it has changed its
 * view. From the first task that has, all run again in the real folder and in order. Tasks must be started in order.
 * A write past the view could not be taken back, so scripts that show signs of one never get a view.
 */
public final class ScriptPhase {
    private static final long STOP_POLL_MILLIS = 50;

    /** A task up to its commit. */
    public interface Work {
        void run() throws IOException, InterruptedException, ClassNotFoundException;
    }

    private final ScriptJob job;
    private final List<Role> roles;
    private final FolderViews views;
    private volatile boolean staysInViews;
    private int keptTasks;
    private int firstInRealFolder = Integer.MAX_VALUE;

    ScriptPhase(ScriptJob job, List<Role> roles, FolderViews views) {
        this.job = job;
        this.roles = roles;
        this.views = views;
    }

    /** @param conf the task's own configuration, which this changes */
    public void run(int number, JobConf conf, Work work)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (!job.isRerun()) {
            takeTurnsFrom(0, null);
        }
        if (!ranOnce(number, conf, work)) {
            throw new IOException(ScriptWrites.NEEDS_REAL_FOLDER);
        }
    }

    private boolean ranOnce(int number, JobConf conf, Work work)
            throws IOException, InterruptedException, ClassNotFoundException {
        FolderView view = needsRealFolder(number) ? null : borrowView(number);
        if (view == null) {
            if (job.isRerun()) {
                throw new IOException(ScriptWrites.NEEDS_REAL_FOLDER);
            }
            awaitTurn(number);
            runIn(views.realFolder(), conf, work);
            passTurn();
            return true;
        }
        try {
            runIn(view.folder(), conf, work);
        } catch (IOException | RuntimeException failure) {
            // It may have missed what an earlier task leaves, or have left files that explain the failure.
            if (isVoid(number, view)) {
                return false;
            }
            throw failure;
        }
        if (isVoid(number, view)) {
            return false;
        }
        views.giveBack(view);
        awaitTurn(number);
        if (needsRealFolder(number)) {
            return false;
        }
        passTurn();
        return true;
    }

    /** @param reason for the user, unless there is nothing to tell */
    synchronized void takeTurnsFrom(int number, @Nullable String reason) {
        if (firstInRealFolder == Integer.MAX_VALUE && reason != null) {
            Observers.notice("scripts run one at a time, because " + reason);
        }
        firstInRealFolder = Math.min(firstInRealFolder, number);
    }

    private void runIn(Path folder, JobConf conf, Work work)
            throws IOException, InterruptedException, ClassNotFoundException {
        ScriptTask task = job.begin(folder);
        try {
            task.prepare(conf);
            work.run();
        } finally {
            job.end(task);
        }
    }

    private @Nullable FolderView borrowView(int number) {
        try {
            FolderView view = views.borrow();
            String reason = staysInViews ? null : job.writePast(view, roles);
            if (reason != null) {
                takeTurnsFrom(number, reason);
                return null;
            }
            staysInViews = true;
            return view;
        } catch (IOException e) {
            takeTurnsFrom(number, "they cannot each have a view of the working folder (" + e.getMessage() + ")");
            return null;
        }
    }

    private boolean isVoid(int number, FolderView view) {
        if (job.isStopped()) {
            return false;
        }
        Path change = view.firstChange();
        if (change != null) {
            takeTurnsFrom(number, "one writes \"" + change + "\" in the working folder; those under way start again");
        }
        return needsRealFolder(number);
    }

    private synchronized boolean needsRealFolder(int number) {
        return number >= firstInRealFolder;
    }

    private synchronized void awaitTurn(int number) throws InterruptedException {
        while (keptTasks < number) {
            if (job.isStopped()) {
                throw new InterruptedException("The job was stopped");
            }
            wait(STOP_POLL_MILLIS);
        }
    }

    private synchronized void passTurn() {
        keptTasks++;
        notifyAll();
    }
}
