package dev.sengi.cli.startup;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/**
 * In an ASCII locale Java can name no file such as {@code é.txt}, so the launcher starts it with another LC_ALL. That
 * must not reach a job's scripts, whose {@code sort} and {@code awk} go by it.
 */
public final class UserLocale {
    /** Set only if the launcher replaced the variable: empty if the user had none, else {@code =} and its value. */
    private static final String REPLACED = "sengi.replaced.lc_all";

    private static final String VARIABLE = "LC_ALL";

    private UserLocale() {}

    /** Puts the user's value back into {@link System#getenv} and {@link ProcessBuilder#environment}. */
    static void restore() throws ReflectiveOperationException {
        String replaced = System.getProperty(REPLACED);
        if (replaced == null) {
            return;
        }
        Map<String, String> variables = modifiableEnvironment();
        if (replaced.isEmpty()) {
            variables.remove(VARIABLE);
        } else {
            variables.put(VARIABLE, replaced.substring(1));
        }
    }

    /** Hadoop's own Streaming tasks copy their environment from a child process, which has the launcher's value. */
    public static void restoreInStockStreaming() throws ReflectiveOperationException {
        if (System.getProperty(REPLACED) == null) {
            return;
        }
        Method cached = Class.forName("org.apache.hadoop.streaming.StreamUtil").getDeclaredMethod("env");
        cached.setAccessible(true);
        ((Map<?, ?>) cached.invoke(null)).remove(VARIABLE);
    }

    /** The map of which {@link System#getenv} is a view. Java has no call that sets a variable. */
    @SuppressWarnings("unchecked")
    private static Map<String, String> modifiableEnvironment() throws ReflectiveOperationException {
        Map<String, String> view = System.getenv();
        Field backing = view.getClass().getDeclaredField("m");
        backing.setAccessible(true);
        return (Map<String, String>) backing.get(view);
    }
}
