package dev.sengi.engine.parallel.state;

import java.lang.reflect.Array;
import java.util.Objects;

/** Arrays of any element type. */
final class Primitives {
    private Primitives() {}

    static Object copyOf(Object array) {
        return startOf(array, Array.getLength(array));
    }

    /** Whether both have that many elements, and those are equal. */
    static boolean startAlike(Object a, Object b, int length) {
        return length >= 0
                && length <= Math.min(Array.getLength(a), Array.getLength(b))
                && Objects.deepEquals(startOf(a, length), startOf(b, length));
    }

    private static Object startOf(Object array, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }
}
