package dev.sengi.jobs.matrix.store;

import java.io.IOException;

/** Adds up the entries for each cell, in their order, and leaves out the sums that are zero. Owns its source. */
public final class SummedEntries implements Entries {
    private final Entries source;
    private boolean started;
    private boolean more;
    private long key;
    private double sum;

    public SummedEntries(Entries source) {
        this.source = source;
    }

    @Override
    public boolean next() throws IOException {
        if (!started) {
            started = true;
            more = source.next();
        }
        sum = 0;
        while (more && sum == 0) {
            key = source.key();
            do {
                sum += source.value();
                more = source.next();
            } while (more && source.key() == key);
        }
        return sum != 0;
    }

    @Override
    public long key() {
        return key;
    }

    @Override
    public double value() {
        return sum;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
