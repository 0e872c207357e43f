package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.MemoryBudget;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps blocks in memory while the budget allows, and on disk after that. Thread-safe. Closing it frees both.
 *
 * <p>Up to half of the budget is left to the tasks, for their buffers and merges, so a block once kept never has to be
 * evicted.
 */
public final class RunStore implements Closeable {
    /** Larger buffers sort no faster, as they outgrow the caches. */
    private static final long MAX_TASK_BYTES = 192 << 20;

    static final long MIN_TASK_BYTES = 512 << 10;

    /** By Hadoop's count, what the open lanes of a {@link LoneMapOutput} have logged. Some may yet be dropped. */
    final AtomicLong loggedBytes = new AtomicLong();

    private final MemoryBudget budget;
    private final long taskBytes;
    private final Slabs slabs;
    private final SpillFile file;
    private final AtomicLong spilledBytes;

    /** For {@code tasks} tasks at once. With {@code encrypt}, what goes to disk is unreadable outside this process. */
    public static RunStore open(MemoryBudget budget, int tasks, Path spillFolder, boolean encrypt) {
        long taskBytes = Math.max(MIN_TASK_BYTES, Math.min(MAX_TASK_BYTES, budget.limitBytes() / 2 / tasks));
        SpillFile file = new SpillFile(spillFolder, encrypt);
        return new RunStore(budget, taskBytes, tasks * taskBytes, file, new AtomicLong(), Slabs.MAX_SLAB_BYTES);
    }

    /** For a map whose output goes to disk in any case, so that its buffer may take most of the budget. */
    public static RunStore openForOneMap(MemoryBudget budget, Path spillFolder) {
        long taskBytes = Math.max(MIN_TASK_BYTES, Math.min(MAX_TASK_BYTES, budget.limitBytes() / 8 * 7));
        return new RunStore(
                budget,
                taskBytes,
                taskBytes,
                new SpillFile(spillFolder, false),
                new AtomicLong(),
                Slabs.MAX_SLAB_BYTES);
    }

    private RunStore(
            MemoryBudget budget,
            long taskBytes,
            long headroomBytes,
            SpillFile file,
            AtomicLong spilledBytes,
            int maxSlabBytes) {
        this.budget = budget;
        this.taskBytes = taskBytes;
        this.slabs = new Slabs(budget.newReservation(headroomBytes), budget.limitBytes(), maxSlabBytes);
        this.file = file;
        this.spilledBytes = spilledBytes;
    }

    /** Includes what temporary stores wrote. */
    public long spilledBytes() {
        return spilledBytes.get();
    }

    /** A store for runs that one task writes and reads again, so that their disk space is freed early. */
    RunStore newTemporary() {
        return newTemporary(Slabs.MAX_SLAB_BYTES);
    }

    RunStore newTemporary(int maxSlabBytes) {
        return new RunStore(budget, taskBytes, 0, file.newSibling(), spilledBytes, maxSlabBytes);
    }

    MemoryBudget budget() {
        return budget;
    }

    /** The most that one task's buffer or merge may take. */
    long taskBytes() {
        return taskBytes;
    }

    /** Leaves the block's bytes undefined. */
    StoredBlock put(int partition, Block block) throws IOException {
        StoredBlock stored = new StoredBlock(partition, block.length);
        if (!slabs.tryPut(block.bytes, stored)) {
            file.write(block.bytes, stored);
            spilledBytes.addAndGet(block.length);
        }
        return stored;
    }

    /** Copies a stored block into {@code block}. From memory too: one long copy is faster than many short misses. */
    void read(StoredBlock stored, Block block) throws IOException {
        if (block.bytes.length < stored.length) {
            block.bytes = new byte[stored.length + Math.min(stored.length / 8, 1 << 10)];
        }
        if (stored.slab != null) {
            System.arraycopy(stored.slab, (int) stored.offset, block.bytes, 0, stored.length);
        } else {
            file.read(stored, block.bytes);
        }
        block.length = stored.length;
    }

    @Override
    public void close() throws IOException {
        slabs.close();
        file.close();
    }
}
