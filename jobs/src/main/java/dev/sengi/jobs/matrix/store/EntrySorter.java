package dev.sengi.jobs.matrix.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Builds a {@link SparseMatrix} from entries in any order, through sorted runs on disk when they exceed the memory.
 * Entries for one cell are added in the order given, so the memory has no effect on their sum.
 */
public final class EntrySorter {
    /** A key and a value, twice over for the sort, in each of the three operands that may load at once. */
    private static final int BYTES_PER_ENTRY = 3 * 2 * EntryFile.ENTRY_BYTES;

    private static final int MAX_RUN_ENTRIES = 1 << 24;
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private final Workspace workspace;
    private final int runEntries;
    private final List<EntryFile> runs = new ArrayList<>();
    private long[] keys = new long[16];
    private double[] values = new double[16];
    private int count;

    public EntrySorter(Workspace workspace) {
        this.workspace = workspace;
        runEntries = (int) Math.min(MAX_RUN_ENTRIES, workspace.memoryBytes() / BYTES_PER_ENTRY);
    }

    public void add(int row, int column, double value) throws IOException {
        if (count == runEntries) {
            runs.add(workspace.store(sorted()));
            count = 0;
        } else if (count == keys.length) {
            keys = Arrays.copyOf(keys, Math.min(runEntries, 2 * count));
            values = Arrays.copyOf(values, keys.length);
        }
        keys[count] = Entries.key(row, column);
        values[count++] = value;
    }

    public SparseMatrix finish(int rows, int columns) throws IOException {
        Entries all = sorted();
        if (!runs.isEmpty()) {
            runs.add(workspace.store(all));
            all = MergedEntries.of(runs, workspace);
        }
        return new SparseMatrix(rows, columns, workspace.store(new SummedEntries(all)));
    }

    private Entries sorted() {
        sort();
        return new Entries() {
            private int index = -1;

            @Override
            public boolean next() {
                return ++index < count;
            }

            @Override
            public long key() {
                return keys[index];
            }

            @Override
            public double value() {
                return values[index];
            }
        };
    }

    /** A stable radix sort, least digit first, over the bits in which the keys differ. */
    private void sort() {
        long differing = 0;
        boolean ordered = true;
        for (int i = 1; i < count; i++) {
            differing |= keys[i] ^ keys[0];
            ordered &= keys[i - 1] <= keys[i];
        }
        if (ordered) {
            return;
        }
        long[] spareKeys = new long[keys.length];
        double[] spareValues = new double[keys.length];
        while (differing != 0) {
            int shift = Long.numberOfTrailingZeros(differing);
            differing &= ~((long) DIGIT_MASK << shift);
            int[] starts = new int[DIGIT_MASK + 2];
            for (int i = 0; i < count; i++) {
                starts[(int) (keys[i] >>> shift & DIGIT_MASK) + 1]++;
            }
            for (int digit = 1; digit < starts.length; digit++) {
                starts[digit] += starts[digit - 1];
            }
            for (int i = 0; i < count; i++) {
                int to = starts[(int) (keys[i] >>> shift & DIGIT_MASK)]++;
                spareKeys[to] = keys[i];
                spareValues[to] = values[i];
            }
            long[] oldKeys = keys;
            double[] oldValues = values;
            keys = spareKeys;
            values = spareValues;
            spareKeys = oldKeys;
            spareValues = oldValues;
        }
    }
}
