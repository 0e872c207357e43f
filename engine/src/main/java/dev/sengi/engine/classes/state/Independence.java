package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Whether several instances of a mapper or reducer, each with some of a task's records, do just what one would do with
 * all of them. Ask only about jobs whose tasks change no static. Each method returns why not, or null if they do.
 */
public final class Independence {
    private static final String NO_OBSTACLE = "";

    /** Kept with one of the job's classes, so that it goes when their loader does. */
    private static final ClassValue<Map<List<Class<?>>, String>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, String> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Independence() {}

    /** @param called the mapper, and the partitioner if there is one */
    public static @Nullable String ofMapper(ClassLoader loader, List<Class<?>> called) {
        return remembered(loader, called, List.of());
    }

    public static @Nullable String ofReducer(ClassLoader loader, Class<?> reducer, Class<?> key, Class<?> value) {
        return remembered(loader, List.of(reducer), List.of(key, value));
    }

    private static @Nullable String remembered(ClassLoader loader, List<Class<?>> called, List<Class<?>> refilled) {
        List<Class<?>> all = new ArrayList<>(called);
        all.addAll(refilled);
        Class<?> anchor = Origin.anchor(all, loader);
        String obstacle = anchor == null ? null : KNOWN.get(anchor).get(all);
        if (obstacle == null) {
            obstacle = find(loader, called, refilled);
            if (anchor != null) {
                KNOWN.get(anchor).put(all, obstacle);
            }
        }
        return obstacle.equals(NO_OBSTACLE) ? null : obstacle;
    }

    private static String find(ClassLoader loader, List<Class<?>> called, List<Class<?>> refilled) {
        try {
            new CallsOfOneTask(new Program(loader), called, refilled).checkIndependent();
            return NO_OBSTACLE;
        } catch (CannotTell e) {
            return e.finding().toString();
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return "its code cannot be followed (" + e + ")";
        }
    }
}
