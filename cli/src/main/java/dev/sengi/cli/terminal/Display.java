package dev.sengi.cli.terminal;

import dev.sengi.engine.observe.Hints;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobStatus;
import org.jspecify.annotations.Nullable;

/** Tells the user how the jobs of this run are going, and why it failed if it does. */
public final class Display implements JobObserver {
    /** After this many more lines, the start of a failure may have left the screen. */
    private static final int LINES_TO_LOSE_SIGHT = 12;

    /** Many drivers catch what submission throws, print it and exit. Forgotten if another job starts. */
    private volatile @Nullable Throwable lastPrinted;

    private final Verbosity verbosity;
    private final Screen screen = new Screen(thrown -> lastPrinted = thrown);
    private final @Nullable ProgressBar progress;

    private volatile @Nullable String lastFailure;
    private volatile long linesAtLastFailure;

    private Display(Verbosity verbosity) {
        this.verbosity = verbosity;
        // Java cannot tell whether standard error is a terminal; the launcher can.
        boolean interactive = verbosity == Verbosity.NORMAL && Boolean.getBoolean("sengi.terminal");
        progress = interactive ? new ProgressBar(screen) : null;
    }

    public static Display open(Verbosity verbosity) {
        Log.configure(verbosity);
        Display display = new Display(verbosity);
        Observers.add(display);
        Runtime.getRuntime().addShutdownHook(new Thread("sengi-last-words") {
            @Override
            public void run() {
                display.close();
            }
        });
        return display;
    }

    @Override
    public void jobStarted(JobView job) {
        lastPrinted = null;
        if (progress != null) {
            progress.add(job);
        }
    }

    @Override
    public void jobEnded(JobView job) {
        if (progress != null) {
            progress.remove(job);
        }
        String failure = job.failure();
        if (failure != null) {
            screen.watchOutput();
            lastFailure = failure.stripTrailing() + "\n";
            screen.print(lastFailure);
            linesAtLastFailure = screen.lines();
        } else if (job.state() != JobStatus.State.SUCCEEDED) {
            screen.print("sengi: " + Summary.title(job) + " was killed\n");
        } else if (verbosity != Verbosity.QUIET) {
            screen.print(Summary.of(job));
        }
    }

    @Override
    public boolean showsFailures() {
        return true;
    }

    @Override
    public boolean showNotice(String line) {
        if (verbosity != Verbosity.QUIET) {
            screen.print("sengi: " + line + "\n");
        }
        return true;
    }

    @Override
    public boolean showWarning(String line) {
        screen.print("sengi: " + line + "\n");
        return true;
    }

    public void error(@Nullable String message, @Nullable String cause, @Nullable String hint) {
        screen.print("error: " + message + "\n"
                + (cause == null ? "" : "cause: " + cause + "\n")
                + (hint == null ? "" : "hint:  " + hint + "\n"));
    }

    /** Words the exception that is about to end this thread, unless the driver has a handler of its own. */
    public void explainUncaught() {
        Thread current = Thread.currentThread();
        if (Thread.getDefaultUncaughtExceptionHandler() == null
                && current.getUncaughtExceptionHandler() instanceof ThreadGroup standard) {
            current.setUncaughtExceptionHandler((thread, thrown) -> explain(thrown, standard));
        }
    }

    private void explain(Throwable thrown, Thread.UncaughtExceptionHandler standard) {
        String hint = Hints.forFailure(thrown);
        boolean repeatsFailure = lastFailure != null && "Job failed!".equals(thrown.getMessage());
        // A stack trace helps with a fault in the driver's code, but not with a file that is wrong.
        boolean brief = thrown instanceof IOException && (hint != null || repeatsFailure);
        if (!brief || verbosity == Verbosity.VERBOSE) {
            standard.uncaughtException(Thread.currentThread(), thrown);
        }
        lastPrinted = null;
        showHint(thrown);
    }

    private void showHint(Throwable thrown) {
        String hint = Hints.forFailure(thrown);
        if (hint != null) {
            error("the driver stopped with " + thrown.getClass().getSimpleName(), thrown.getMessage(), hint);
        }
    }

    private void close() {
        if (progress != null) {
            progress.clear();
        }
        if (lastFailure == null && lastPrinted instanceof IOException caught) {
            showHint(caught);
        }
        if (lastFailure != null && screen.lines() - linesAtLastFailure > LINES_TO_LOSE_SIGHT) {
            screen.print("sengi: a job failed earlier in this run:\n" + lastFailure);
        }
    }
}
