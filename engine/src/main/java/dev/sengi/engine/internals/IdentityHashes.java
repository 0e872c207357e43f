package dev.sengi.engine.internals;

/**
 * An object's identity hash, as a field like any other. A job sees it through {@code Object.hashCode}, in partitions
 * and in hash tables, so a copy is exact only if it has the same one. HotSpot keeps it in the object's header, where it
 * is 0 until somebody asks for it.
 */
public final class IdentityHashes {
    /** For an object whose monitor is in use, which moves the hash out of the header. */
    public static final int LOCKED = -1;

    private static final long HASH_BITS = Integer.MAX_VALUE;
    private static final long LOCK_BITS = 7;
    private static final long UNLOCKED = 1;
    private static final int PROBES = 4;

    /** Where the hash lies in the header; -1 if this JVM keeps it in another way. */
    private static final int SHIFT = findShift();

    /** Whether this class and {@link Memory} work on this JVM. */
    public static final boolean AVAILABLE = SHIFT >= 0 && canSet();

    private IdentityHashes() {}

    /** Unlike {@link System#identityHashCode}, gives the object none. Returns 0 if it has none, or {@link #LOCKED}. */
    public static int peek(Object object) {
        long header = Memory.UNSAFE.getLong(object, 0L);
        return (header & LOCK_BITS) == UNLOCKED ? (int) (header >>> SHIFT & HASH_BITS) : LOCKED;
    }

    /** Returns false, with nothing changed, if the object is locked or has another hash than the expected one. */
    public static boolean replace(Object object, int expected, int hash) {
        long header = Memory.UNSAFE.getLong(object, 0L);
        return (header & LOCK_BITS) == UNLOCKED
                && (header >>> SHIFT & HASH_BITS) == expected
                && Memory.UNSAFE.compareAndSwapLong(
                        object, 0L, header, header & ~(HASH_BITS << SHIFT) | (long) hash << SHIFT);
    }

    private static int findShift() {
        try {
            for (int shift = 0; shift <= Integer.SIZE; shift++) {
                if (holdsHashAt(shift)) {
                    return shift;
                }
            }
        } catch (LinkageError | RuntimeException refused) {
            // As when the JVM is told to deny the use of Unsafe.
        }
        return -1;
    }

    private static boolean holdsHashAt(int shift) {
        for (int probe = 0; probe < PROBES; probe++) {
            Object object = new Object();
            long before = Memory.UNSAFE.getLong(object, 0L);
            int hash = System.identityHashCode(object);
            long after = Memory.UNSAFE.getLong(object, 0L);
            if ((before >>> shift & HASH_BITS) != 0 || (after >>> shift & HASH_BITS) != hash) {
                return false;
            }
        }
        return true;
    }

    private static boolean canSet() {
        Object object = new Object();
        return replace(object, 0, Integer.MAX_VALUE)
                && System.identityHashCode(object) == Integer.MAX_VALUE
                && replace(object, Integer.MAX_VALUE, 0)
                && peek(object) == 0;
    }
}
