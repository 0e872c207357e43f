package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.RecordCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.BackupStore;
import org.jspecify.annotations.Nullable;

/** Mark and reset within a group, over Hadoop's own store. A replay refills the value alone, so no keys are kept. */
final class MarkedValues<K, V> {
    private enum Mark {
        NONE,
        SET,
        /** Cleared during a replay, which still runs to its end. */
        CLEARED
    }

    private final GroupReader<K, V> input;
    private final BackupStore<K, V> store;
    private final DataInputBuffer noKey = new DataInputBuffer();
    private final DataInputBuffer valueBytes = new DataInputBuffer();
    private final DataOutputBuffer markedValue = new DataOutputBuffer();
    private final Serializer<V> serializer;
    private Mark mark = Mark.NONE;
    private boolean replaying;

    @SuppressWarnings("unchecked")
    MarkedValues(GroupReader<K, V> input) throws IOException {
        this.input = input;
        store = new BackupStore<>(input.task.conf, input.task.id);
        Class<V> valueClass = (Class<V>) input.task.conf.getMapOutputValueClass();
        serializer = Serializations.of(valueClass, input.task.conf).getSerializer(valueClass);
        serializer.open(markedValue);
    }

    /** The mark stands before the value that the reducer has, in the state that it has it. */
    void mark(@Nullable V current) throws IOException {
        if (replaying) {
            store.mark();
            return;
        }
        forget();
        mark = Mark.SET;
        if (current != null) {
            markedValue.reset();
            serializer.serialize(current);
            keep(markedValue.getData(), 0, markedValue.getLength());
        }
    }

    /** Called for each record that is read for the first time. */
    void keepIfMarked() throws IOException {
        if (mark == Mark.SET) {
            RecordCursor cursor = input.cursor;
            keep(cursor.bytes(), cursor.valueOffset(), cursor.valueLength());
        }
    }

    void reset() throws IOException {
        if (mark != Mark.SET) {
            throw new IOException("Reset called without a previous mark");
        }
        replaying = true;
        store.reset();
    }

    void clearMark() throws IOException {
        if (replaying) {
            mark = Mark.CLEARED;
            store.clearMark();
        } else {
            forget();
        }
    }

    void forget() throws IOException {
        mark = Mark.NONE;
        replaying = false;
        store.reinitialize();
    }

    boolean hasReplay() {
        try {
            return replaying && store.hasNext();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read the marked values", e);
        }
    }

    /** As {@link #hasReplay}, but ends a replay that has run out. */
    boolean continuesReplay() throws IOException {
        if (replaying && !store.hasNext()) {
            replaying = false;
            store.exitResetMode();
            mark = mark == Mark.CLEARED ? Mark.NONE : mark;
        }
        return replaying;
    }

    V replay(@Nullable V reuse) throws IOException {
        store.next();
        DataInputBuffer next = store.nextValue();
        return input.readValue(reuse, next.getData(), next.getPosition(), next.getLength() - next.getPosition());
    }

    private void keep(byte[] bytes, int offset, int length) throws IOException {
        valueBytes.reset(bytes, offset, length);
        store.write(noKey, valueBytes);
    }
}
