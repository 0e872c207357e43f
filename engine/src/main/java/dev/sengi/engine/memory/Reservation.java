package dev.sengi.engine.memory;

import java.util.concurrent.atomic.AtomicLong;

/** The part of the budget that one owner holds. Thread-safe. Once closed it holds nothing, whoever still calls. */
public final class Reservation implements AutoCloseable {
    private final AtomicLong total;
    private final long totalLimit;
    private long heldBytes;
    private boolean closed;

    Reservation(AtomicLong total, long totalLimit) {
        this.total = total;
        this.totalLimit = totalLimit;
    }

    /** Returns false, with nothing changed, if the budget refuses. */
    public synchronized boolean tryGrow(long bytes) {
        long before;
        do {
            before = total.get();
            if (closed || before + bytes > totalLimit) {
                return false;
            }
        } while (!total.compareAndSet(before, before + bytes));
        heldBytes += bytes;
        return true;
    }

    /** Counts memory that the owner cannot do without, such as one record, even past the limit. */
    public synchronized void resize(long bytes) {
        if (!closed) {
            total.addAndGet(bytes - heldBytes);
            heldBytes = bytes;
        }
    }

    public synchronized long heldBytes() {
        return heldBytes;
    }

    @Override
    public synchronized void close() {
        resize(0);
        closed = true;
    }
}
