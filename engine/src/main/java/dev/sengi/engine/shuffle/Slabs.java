package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.memory.Spares;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory in which stored blocks lie. Thread-safe. Slabs grow with what is held, up to a size that collectors put
 * straight among the old objects: a block in an array of its own would be copied there in a pause, with all tasks
 * waiting.
 */
final class Slabs implements AutoCloseable {
    private static final int MIN_SLAB_BYTES = 64 << 10;
    static final int MAX_SLAB_BYTES = 32 << 20;

    /** Keeps the unused ends of slabs a small part of the budget. */
    private static final int MIN_SLABS_PER_BUDGET = 32;

    /** A {@link StoredBlock} and its place in a list. */
    private static final int BLOCK_OVERHEAD_BYTES = 56;

    private static final Spares<byte[]> SPARES = new Spares<>();

    private static final class Slab {
        final byte[] bytes;
        int used;

        Slab(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final Reservation reservation;
    private final long maxSlabBytes;

    /** A slab is taken out while a thread writes to it, so there are about as many as writers. */
    private final Deque<Slab> open = new ArrayDeque<>();

    private final List<Slab> full = new ArrayList<>();

    Slabs(Reservation reservation, long budgetBytes, int maxSlabBytes) {
        this.reservation = reservation;
        this.maxSlabBytes = Math.min(maxSlabBytes, budgetBytes / MIN_SLABS_PER_BUDGET);
    }

    /** Copies the bytes in and notes their place in {@code block}. Returns false if the budget refuses. */
    boolean tryPut(byte[] bytes, StoredBlock block) {
        if (!reservation.tryGrow(BLOCK_OVERHEAD_BYTES)) {
            return false;
        }
        Slab slab = takeSlabWithRoom(block.length);
        slab = slab != null ? slab : tryNewSlab(block.length);
        if (slab == null) {
            return false;
        }
        System.arraycopy(bytes, 0, slab.bytes, slab.used, block.length);
        block.slab = slab.bytes;
        block.offset = slab.used;
        slab.used += block.length;
        putBack(slab);
        return true;
    }

    @Override
    public synchronized void close() {
        reservation.close();
        full.addAll(open);
        for (Slab slab : full) {
            SPARES.offer(slab.bytes);
        }
        open.clear();
        full.clear();
    }

    private @Nullable Slab tryNewSlab(int length) {
        long held = MIN_SLAB_BYTES + reservation.heldBytes();
        int size = (int) Math.max(length, Math.min(maxSlabBytes, Long.highestOneBit(held)));
        if (!reservation.tryGrow(size)) {
            return null;
        }
        byte[] spare = SPARES.take(bytes -> bytes.length == size);
        return new Slab(spare != null ? spare : new byte[size]);
    }

    /** Gives up on a slab that a block of the usual size no longer fits. */
    private synchronized @Nullable Slab takeSlabWithRoom(int length) {
        Slab slab = open.pollLast();
        if (slab == null || slab.bytes.length - slab.used >= length) {
            return slab;
        }
        if (slab.bytes.length - slab.used > 2 * Block.STORED_BYTES) {
            open.addFirst(slab);
        } else {
            full.add(slab);
        }
        return null;
    }

    private synchronized void putBack(Slab slab) {
        open.addLast(slab);
    }
}
