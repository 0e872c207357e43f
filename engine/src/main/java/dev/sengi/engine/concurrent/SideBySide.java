package dev.sengi.engine.concurrent;

import java.io.IOException;
import java.util.List;

/** Does two pieces of work at once. */
public final class SideBySide {
    public interface Work {
        void run() throws IOException;
    }

    private SideBySide() {}

    /** Returns once both have ended. A failure of either is thrown as it was. */
    public static void run(String threadName, Work here, Work onOtherThread) throws IOException {
        try (Pipeline<Void> other = new Pipeline<>(threadName, List.of(), unused -> onOtherThread.run())) {
            here.run();
            other.next();
        }
    }
}
