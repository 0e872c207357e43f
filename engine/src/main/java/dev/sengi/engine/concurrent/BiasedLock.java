package dev.sengi.engine.concurrent;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A lock that costs its first user two plain stores, for as long as no other thread comes. From then on it is an
 * ordinary lock. Not reentrant.
 *
 * <p>The owner raises a flag and then checks that it is still the owner; a newcomer clears the owner and then checks
 * the flag. That needs a fence on both sides. The owner has none of its own: the newcomer imposes one by asking for
 * its stack trace, which the JVM can only give by stopping it.
 */
public final class BiasedLock {
    private static final VarHandle OWNER_INSIDE = ownerInsideHandle();

    private final ReentrantLock shared = new ReentrantLock();
    private volatile @Nullable Thread owner;
    private boolean claimed;

    @SuppressWarnings("UnusedVariable")
    private boolean ownerInside;

    /** Returns what to pass to {@link #unlock}. */
    public boolean lock() {
        Thread current = Thread.currentThread();
        if (owner == current) {
            OWNER_INSIDE.setOpaque(this, true);
            if (owner == current) {
                return true;
            }
            OWNER_INSIDE.setRelease(this, false);
        }
        lockShared(current);
        return false;
    }

    public void unlock(boolean asOwner) {
        if (asOwner) {
            OWNER_INSIDE.setRelease(this, false);
        } else {
            shared.unlock();
        }
    }

    @SuppressWarnings("ReturnValueIgnored")
    private void lockShared(Thread current) {
        shared.lock();
        Thread previous = owner;
        if (!claimed) {
            claimed = true;
            owner = current;
        } else if (previous != null) {
            owner = null;
            previous.getStackTrace();
            while ((boolean) OWNER_INSIDE.getAcquire(this)) {
                Thread.yield();
            }
        }
    }

    private static VarHandle ownerInsideHandle() {
        try {
            return MethodHandles.lookup().findVarHandle(BiasedLock.class, "ownerInside", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("BiasedLock has lost its field", e);
        }
    }
}
