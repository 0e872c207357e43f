package dev.sengi.engine.classes;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * One loader's entries in the static tables that Hadoop keys by class. It offers no way to remove them, hence the
 * reflection. {@code Configuration} holds its classes weakly and needs no help.
 */
final class HadoopCaches {
    private static final Map<Class<?>, Object> COMPARATORS = table(WritableComparator.class, "comparators");
    private static final List<Map<Class<?>, Object>> TABLES = List.of(
            COMPARATORS,
            table(WritableFactories.class, "CLASS_TO_FACTORY"),
            table(ReflectionUtils.class, "CONSTRUCTOR_CACHE"));

    private final ClassLoader loader;
    private final List<Withdrawn> withdrawn = new ArrayList<>();

    private record Withdrawn(Map<Class<?>, Object> table, Class<?> type, Object value) {}

    HadoopCaches(ClassLoader loader) {
        this.loader = loader;
    }

    /** The class name of the comparator that is registered for these keys. Empty if there is none. */
    static String comparatorOf(Class<?> keyClass) {
        Object comparator = COMPARATORS.get(keyClass);
        return comparator == null ? "" : comparator.getClass().getName();
    }

    void withdraw() {
        for (Map<Class<?>, Object> table : TABLES) {
            for (Iterator<Map.Entry<Class<?>, Object>> entries =
                            table.entrySet().iterator();
                    entries.hasNext(); ) {
                Map.Entry<Class<?>, Object> entry = entries.next();
                if (entry.getKey().getClassLoader() == loader) {
                    withdrawn.add(new Withdrawn(table, entry.getKey(), entry.getValue()));
                    entries.remove();
                }
            }
        }
    }

    void restore() {
        for (Withdrawn entry : withdrawn) {
            entry.table.put(entry.type, entry.value);
        }
        withdrawn.clear();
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
