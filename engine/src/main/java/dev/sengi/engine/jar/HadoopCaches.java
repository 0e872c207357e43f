package dev.sengi.engine.jar;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * The static tables that Hadoop keys by class. It offers no way to remove an entry, hence the reflection. {@code
 * Configuration} holds its classes weakly and needs no help.
 */
final class HadoopCaches {
    private static final List<Map<Class<?>, Object>> TABLES = List.of(
            table(WritableComparator.class, "comparators"),
            table(WritableFactories.class, "CLASS_TO_FACTORY"),
            table(ReflectionUtils.class, "CONSTRUCTOR_CACHE"));

    private HadoopCaches() {}

    /** The tables would keep the loader's classes for ever. */
    static void forget(ClassLoader loader) {
        for (Map<Class<?>, Object> table : TABLES) {
            table.keySet().removeIf(type -> type.getClassLoader() == loader);
        }
    }

    @SuppressWarnings("unchecked") // All three are concurrent maps from Class.
    private static Map<Class<?>, Object> table(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return (Map<Class<?>, Object>) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of Hadoop has no " + owner.getName() + "." + name, e);
        }
    }
}
