package dev.sengi.jobs.matrix.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Several cursors as one. Of entries for the same cell, those of an earlier cursor come first. Owns the cursors. */
public final class MergedEntries implements Entries {
    /** How many files are open at once. */
    private static final int MAX_FILES = 32;

    private record Source(Entries entries, int rank) implements Comparable<Source> {
        @Override
        public int compareTo(Source other) {
            int order = Long.compare(entries.key(), other.entries.key());
            return order != 0 ? order : rank - other.rank;
        }
    }

    private final List<Entries> cursors;
    private final PriorityQueue<Source> waiting = new PriorityQueue<>();
    private @Nullable Source current;
    private long key;
    private double value;

    public MergedEntries(List<Entries> cursors) {
        this.cursors = cursors;
    }

    /** Merges any number of files, through scratch files if they are too many to open together. */
    public static Entries of(List<EntryFile> files, Workspace workspace) throws IOException {
        if (files.size() > MAX_FILES) {
            List<EntryFile> fewer = new ArrayList<>();
            for (int first = 0; first < files.size(); first += MAX_FILES) {
                Entries group = of(files.subList(first, Math.min(files.size(), first + MAX_FILES)), workspace);
                fewer.add(workspace.store(group));
            }
            return of(fewer, workspace);
        }
        List<Entries> cursors = new ArrayList<>();
        try {
            for (EntryFile file : files) {
                cursors.add(file.entries(workspace.conf()));
            }
        } catch (IOException e) {
            new MergedEntries(cursors).close();
            throw e;
        }
        return new MergedEntries(cursors);
    }

    @Override
    public boolean next() throws IOException {
        Source source = current;
        if (source == null) {
            for (int rank = 0; rank < cursors.size(); rank++) {
                if (cursors.get(rank).next()) {
                    waiting.add(new Source(cursors.get(rank), rank));
                }
            }
            source = waiting.poll();
        } else if (!source.entries.next()) {
            source = waiting.poll();
        } else if (!waiting.isEmpty() && waiting.element().compareTo(source) < 0) {
            waiting.add(source);
            source = waiting.poll();
        }
        if (source == null) {
            return false;
        }
        current = source;
        key = source.entries.key();
        value = source.entries.value();
        return true;
    }

    @Override
    public long key() {
        return key;
    }

    @Override
    public double value() {
        return value;
    }

    @Override
    public void close() {
        IOUtils.closeStreams(cursors.toArray(new Entries[0]));
    }
}
