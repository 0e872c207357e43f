package dev.sengi.engine.parallel.gate;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.regex.Pattern;

/** Objects that never change, such as strings. A copy of a job's state shares them, and equal ones stand for each other. */
public final class Values {
    private static final ClassValue<Boolean> IS_VALUE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (Rewritten.isGated(type) && !Proxy.isProxyClass(type)) {
                // Such a one is reached only through ThreadLocal's methods, which work ahead may not call.
                return type.getSuperclass() == ThreadLocal.class && type.isAnonymousClass();
            }
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                if (AllowList.isImmutable(each.getName().replace('.', '/'))) {
                    return true;
                }
            }
            return Annotation.class.isAssignableFrom(type);
        }
    };

    private Values() {}

    public static boolean isValue(Object object) {
        return object instanceof String || isValueClass(object.getClass());
    }

    public static boolean isValueClass(Class<?> type) {
        return IS_VALUE.get(type);
    }

    /** Shared like a value, as libraries look for theirs with {@code ==}. */
    public static boolean isEmptyArray(Object object) {
        return object.getClass().isArray() && Array.getLength(object) == 0;
    }

    /** For two values of one class. Where {@code equals} overlooks a difference, their texts show it. */
    public static boolean areEqual(Object a, Object b) {
        if (a == b || a instanceof String) {
            return a.equals(b);
        }
        if (a instanceof Pattern pattern) {
            return pattern.pattern().equals(((Pattern) b).pattern()) && pattern.flags() == ((Pattern) b).flags();
        }
        // A URL's equals would look its host up.
        return (a instanceof java.net.URL || a.equals(b)) && a.toString().equals(b.toString());
    }
}
