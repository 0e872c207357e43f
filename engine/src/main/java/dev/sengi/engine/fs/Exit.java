package dev.sengi.engine.fs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Sengi's one shutdown hook. The JVM runs separate hooks at the same time, and these steps need an order. */
final class Exit extends Thread {
    private static final List<Runnable> FIRST_STEPS = new CopyOnWriteArrayList<>();
    private static boolean watching;

    private Exit() {
        super("sengi-exit");
    }

    static synchronized void watch() {
        if (watching) {
            return;
        }
        watching = true;
        try {
            Runtime.getRuntime().addShutdownHook(new Exit());
        } catch (IllegalStateException alreadyExiting) {
            // A job run from another hook: the next run clears its scratch.
        }
    }

    static void addFirstStep(Runnable step) {
        FIRST_STEPS.add(step);
        watch();
    }

    @Override
    public void run() {
        try {
            for (Runnable step : FIRST_STEPS) {
                step.run();
            }
        } finally {
            FileOutput.settleAll();
            Scratch.removeAll();
        }
    }
}
