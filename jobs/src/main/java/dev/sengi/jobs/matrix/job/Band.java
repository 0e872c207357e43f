package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.Entries;
import dev.sengi.jobs.matrix.store.MatrixReader;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries of the right factor in a range of columns, in memory, as compressed rows.
 *
 * @param starts for each slot of {@code rows}, and one more, where its entries start
 */
record Band(Slots rows, Slots columns, int[] starts, int[] columnSlots, double[] values) {
    /** At worst: the arrays while they grow, the slots, and the sums of a row of the product. */
    private static final int BYTES_PER_ENTRY = 48;

    private static final int MIN_ENTRIES = 1 << 10;
    private static final int MAX_ENTRIES = 1 << 30;

    static int capacity(long memoryBytes) {
        return (int) Math.max(MIN_ENTRIES, Math.min(MAX_ENTRIES, memoryBytes / BYTES_PER_ENTRY));
    }

    /** Returns null if the block has more entries than the capacity. */
    static @Nullable Band tryLoad(MatrixReader reader, Block block, int capacity) throws IOException {
        int[] rowOf = new int[MIN_ENTRIES];
        int[] columnOf = new int[MIN_ENTRIES];
        double[] values = new double[MIN_ENTRIES];
        int count = 0;
        try (Entries entries = reader.entries(block)) {
            for (; entries.next(); count++) {
                if (count == capacity) {
                    return null;
                }
                if (count == values.length) {
                    int length = (int) Math.min(capacity, 2L * count);
                    rowOf = Arrays.copyOf(rowOf, length);
                    columnOf = Arrays.copyOf(columnOf, length);
                    values = Arrays.copyOf(values, length);
                }
                rowOf[count] = Entries.row(entries.key());
                columnOf[count] = Entries.column(entries.key());
                values[count] = entries.value();
            }
        }
        Slots rows = new Slots(rowOf, count, block.row(), block.rows());
        Slots columns = new Slots(columnOf, count, block.column(), block.columns());
        int[] starts = new int[rows.count() + 1];
        for (int i = 0; i < count; i++) {
            starts[rows.slot(rowOf[i]) + 1]++;
            columnOf[i] = columns.slot(columnOf[i]);
        }
        for (int slot = 1; slot < starts.length; slot++) {
            starts[slot] += starts[slot - 1];
        }
        return new Band(rows, columns, starts, columnOf, values);
    }
}
