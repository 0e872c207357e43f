package dev.sengi.engine.parallel.state;

import dev.sengi.engine.internals.Memory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * The objects of one class that libraries hold in static fields, such as a default that they compare with {@code ==}.
 * Those fields have no slots, so a copy must keep pointing at the same objects. They are found in the classes of the
 * copied objects and in their outer classes.
 */
final class LibraryStatics {
    private static final ClassValue<LibraryStatics> OF_CLASS = new ClassValue<>() {
        @Override
        protected LibraryStatics computeValue(Class<?> type) {
            return new LibraryStatics();
        }
    };

    /** Few, and searched by {@code ==}, as a hash table would give each an identity hash. */
    private volatile Object[] held = {};

    private LibraryStatics() {}

    static LibraryStatics of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static void scan(Class<?> library) {
        try {
            addStaticsOf(library);
            if (library.getEnclosingClass() != null) {
                scan(library.getEnclosingClass());
            }
        } catch (LinkageError | UnsupportedOperationException optionalPartIsMissing) {
            // Such a class is never initialised far enough to hold anything.
        }
    }

    boolean contains(Object object) {
        for (Object each : held) {
            if (each == object) {
                return true;
            }
        }
        return false;
    }

    private static void addStaticsOf(Class<?> library) {
        for (Field field : library.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                Object value = Memory.reference(Memory.baseOf(field), Memory.offsetOf(field));
                if (value != null && !(value instanceof String)) {
                    of(value.getClass()).add(value);
                }
            }
        }
    }

    private synchronized void add(Object value) {
        if (!contains(value)) {
            Object[] grown = Arrays.copyOf(held, held.length + 1);
            grown[held.length] = value;
            held = grown;
        }
    }
}
