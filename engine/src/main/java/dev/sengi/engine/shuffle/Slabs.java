package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The memory in which stored blocks lie. Thread-safe. Slabs grow with what is held, up to a size that collectors put
 * straight among the old objects: a block in an array of its own would be copied there in a pause, with all tasks
 * waiting.
 */
final class Slabs implements AutoCloseable {
    private static final int MIN_SLAB_BYTES = 16 << 10;
    private static final int MAX_SLAB_BYTES = 32 << 20;

    /** Keeps the unused ends of slabs a small part of the budget. */
    private static final int MIN_SLABS_PER_BUDGET = 32;

    /** A {@link StoredBlock} and its place in a list. */
    private static final int BLOCK_OVERHEAD_BYTES = 56;

    private static final class Slab {
        final byte[] bytes;
        int used;

        Slab(int size) {
            bytes = new byte[size];
        }
    }

    private final Reservation reservation;
    private final long maxSlabBytes;

    /** A slab is taken out while a thread writes to it, so there are never more than writers. */
    private final Deque<Slab> open = new ArrayDeque<>();

    Slabs(Reservation reservation, long budgetBytes) {
        this.reservation = reservation;
        this.maxSlabBytes = Math.min(MAX_SLAB_BYTES, budgetBytes / MIN_SLABS_PER_BUDGET);
    }

    /** Copies the bytes in and notes their place in {@code block}. Returns false if the budget refuses. */
    boolean tryPut(byte[] bytes, StoredBlock block) {
        Slab slab = takeSlabWithRoom(block.length);
        int newBytes = slab != null
                ? 0
                : (int) Math.max(block.length, Math.min(maxSlabBytes, MIN_SLAB_BYTES + reservation.heldBytes()));
        boolean granted = reservation.tryGrow(newBytes + BLOCK_OVERHEAD_BYTES);
        if (granted) {
            slab = slab != null ? slab : new Slab(newBytes);
            System.arraycopy(bytes, 0, slab.bytes, slab.used, block.length);
            block.slab = slab.bytes;
            block.offset = slab.used;
            slab.used += block.length;
        }
        if (slab != null) {
            putBack(slab);
        }
        return granted;
    }

    @Override
    public void close() {
        reservation.close();
    }

    /** Gives up on a slab that a block of the usual size no longer fits. */
    private synchronized @Nullable Slab takeSlabWithRoom(int length) {
        Slab slab = open.pollLast();
        if (slab == null || slab.bytes.length - slab.used >= length) {
            return slab;
        }
        if (slab.bytes.length - slab.used > 2 * Block.STORED_BYTES) {
            open.addFirst(slab);
        }
        return null;
    }

    private synchronized void putBack(Slab slab) {
        open.addLast(slab);
    }
}
