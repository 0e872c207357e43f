package dev.sengi.cli;

import dev.sengi.engine.check.Findings;
import java.lang.reflect.Method;

/** Makes the command exit with 3 after a finding of {@code --check}, however the driver ends the JVM. */
final class CheckExit {
    private static final int FINDING = 3;

    /** The last of the JVM's own steps at exit. The shutdown hooks of applications are the second. */
    private static final int LAST_SLOT = 9;

    private CheckExit() {}

    /**
     * Only {@code halt} can change the exit code, and in an ordinary hook it would cut short the other hooks, the
     * driver's among them. The launcher opens {@code java.lang}, which allows a step after them all.
     */
    static void arm() throws ReflectiveOperationException {
        Runnable exit = () -> {
            if (!Findings.take().isEmpty()) {
                System.out.flush();
                Runtime.getRuntime().halt(FINDING);
            }
        };
        Method add =
                Class.forName("java.lang.Shutdown").getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
        add.setAccessible(true);
        add.invoke(null, LAST_SLOT, false, exit);
    }
}
