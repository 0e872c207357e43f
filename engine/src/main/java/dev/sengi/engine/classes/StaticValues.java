package dev.sengi.engine.classes;

import dev.sengi.engine.classes.state.ReadStatic;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that tasks find in a copy's statics what they would find in the driver's. Plain values that tasks only
 * read are handed over. For the rest, the copy's initialisers must have come to the same result.
 */
final class StaticValues {
    private record Handed(ReadStatic field, @Nullable Object value) {}

    private final List<ReadStatic> statics;

    /** Noted before the first task starts, for the copies that are made later. */
    private List<Handed> handed = List.of();

    StaticValues(List<ReadStatic> statics) {
        this.statics = statics;
    }

    /** As {@link #align}, but says whether it worked. */
    boolean fit(CopyLoader copy) {
        try {
            align(copy);
            return true;
        } catch (NotParallel e) {
            return false;
        }
    }

    /** Only while no task runs. */
    void align(CopyLoader copy) throws NotParallel {
        List<Handed> values = new ArrayList<>();
        for (ReadStatic read : statics) {
            try {
                // The copy first: an initialiser that fails must do so in a task, where the job reports it.
                Field copied = field(read, copy);
                Field original = field(read, read.owner().getClassLoader());
                Object value = valueOf(original);
                if (canAssign(copied) && !read.changedByTasks() && Likeness.isPlain(value)) {
                    copied.set(null, value);
                    values.add(new Handed(read, value));
                } else if (!new Likeness(!read.changedByDriver()).alike(value, valueOf(copied))) {
                    throw new NotParallel(read + " holds what a copy of the classes would lose");
                }
            } catch (ReflectiveOperationException | LinkageError | ConcurrentModificationException e) {
                throw new NotParallel(read + " cannot be set up in a copy of the classes (" + e + ")");
            }
        }
        handed = values;
    }

    /** Makes a fresh copy like one that has been aligned. */
    void handOver(CopyLoader copy) {
        try {
            for (Handed entry : handed) {
                field(entry.field, copy).set(null, entry.value);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A second copy of the job's classes differs from the first", e);
        }
    }

    /** Loads into the driver's classes what only the copy's tasks have loaded, so that the next job finds it there. */
    void catchUpWith(CopyLoader copy) {
        for (ReadStatic read : statics) {
            ReadStatic.Accessor accessor = read.accessor();
            try {
                if (accessor != null
                        && !signOfLoading(field(read, copy))
                                .equals(signOfLoading(field(read, read.owner().getClassLoader())))) {
                    Method load = accessor.owner().getDeclaredMethod(accessor.name());
                    load.setAccessible(true);
                    load.invoke(null);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(read + " was loaded by a task, but cannot be for the driver", e);
            }
        }
    }

    /** All that the test before a load can see. */
    private static Object signOfLoading(Field field) throws IllegalAccessException {
        Object value = field.get(null);
        if (value instanceof Map<?, ?> map) {
            return map.size();
        }
        if (value instanceof Collection<?> collection) {
            return collection.size();
        }
        return field.getType().isPrimitive() ? value : value != null;
    }

    private static boolean canAssign(Field field) {
        return Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers());
    }

    /** For an enum's instance field, the values in all its constants. */
    private static @Nullable Object valueOf(Field field) throws IllegalAccessException {
        if (Modifier.isStatic(field.getModifiers())) {
            return field.get(null);
        }
        Class<?> type = field.getDeclaringClass();
        List<@Nullable Object> values = new ArrayList<>();
        for (Object constant : (type.isEnum() ? type : type.getSuperclass()).getEnumConstants()) {
            values.add(type.isInstance(constant) ? field.get(constant) : null);
        }
        return values;
    }

    /** Initialises the class as a task on that loader would. */
    private static Field field(ReadStatic read, ClassLoader loader) throws ReflectiveOperationException {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            Field field = Class.forName(read.owner().getName(), true, loader).getDeclaredField(read.name());
            field.setAccessible(true);
            return field;
        } finally {
            thread.setContextClassLoader(context);
        }
    }
}
