package dev.sengi.engine.records;

import dev.sengi.engine.observe.KeyGroup;
import dev.sengi.engine.shuffle.PartitionReader;
import dev.sengi.engine.shuffle.RecordCursor;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.jspecify.annotations.Nullable;

/**
 * Sorted records as objects, for a reducer or combiner. It stands on the first record that has not been handed out.
 * The two APIs find the end of a group differently: see {@link NewApiGroups} and {@link OldApiGroups}.
 */
public final class GroupReader<K, V> {
    final TaskScope task;
    RecordCursor cursor;
    final JobComparator<K> grouping;
    private final Tally groups;
    final Tally records;

    /** Whether it stands on a record. */
    boolean more;

    /** Whether that record has the key bytes of the one before. */
    boolean sameKeyBytes;

    /** The key object that the reducer has. */
    @Nullable
    K key;

    /** Records that a reducer of the old API has left unread, which its counter leaves out. */
    long skipped;

    private final Codec<K> keyCodec;
    private final Codec<V> valueCodec;
    private PartitionReader.@Nullable Share laterRanges;
    private int copiesLeft;
    private boolean onCopy;
    private @Nullable LargestGroups largest;

    @SuppressWarnings("unchecked")
    public GroupReader(TaskScope task, RecordCursor cursor, JobComparator<K> grouping, Tally groups, Tally records)
            throws IOException {
        this.task = task;
        this.cursor = cursor;
        this.grouping = grouping;
        this.groups = groups;
        this.records = records;
        keyCodec = Codec.of((Class<K>) task.conf.getMapOutputKeyClass(), task.conf);
        valueCodec = Codec.of((Class<V>) task.conf.getMapOutputValueClass(), task.conf);
        step();
    }

    /** The context with which a reducer of the new API reads all the records. */
    public <A, B> Reducer<K, V, A, B>.Context newContext(RecordWriter<A, B> output, @Nullable OutputCommitter committer)
            throws IOException {
        return new WrappedReducer<K, V, A, B>().getReducerContext(new NewApiGroups<>(this, output, committer));
    }

    /** Calls a reducer of the old API for each group. */
    public <A, B> void feed(org.apache.hadoop.mapred.Reducer<K, V, A, B> reducer, OutputCollector<A, B> output)
            throws IOException {
        OldApiGroups<K, V> values = new OldApiGroups<>(this);
        while (values.nextGroup()) {
            startGroup();
            reducer.reduce(key, values, output, task.oldReporter);
        }
    }

    /** The key being reduced, if any. */
    public @Nullable K currentKey() {
        return key;
    }

    /** Call before the first group is read. Each range is asked for only once all groups before it are reduced. */
    public void continueWith(PartitionReader.Share ranges) {
        laterRanges = ranges;
    }

    /** Call before the first group is read. */
    public void watchGroupSizes() {
        largest = new LargestGroups();
    }

    /** Call once, after the last group. Empty unless their sizes were watched. */
    public List<KeyGroup> largestGroups() {
        return largest == null ? List.of() : largest.finish(records.getValue() + skipped, keyCodec);
    }

    /** Call between groups, when there are no {@link #more}. Returns whether a later range has some. */
    boolean enterNextRange() throws IOException {
        while (!more && laterRanges != null) {
            RecordCursor next = laterRanges.nextRange();
            if (next == null) {
                laterRanges = null;
            } else {
                cursor = next;
                copiesLeft = 0;
                step();
            }
        }
        return more;
    }

    /** Call while standing on the group's first record. */
    void startGroup() {
        groups.increment(1);
        if (largest != null) {
            largest.begin(cursor, records.getValue() + skipped);
        }
    }

    /**
     * Steps past a copy of the record handed out last, if another follows and the reducer has changed neither object.
     * Most values of a count take this way.
     */
    boolean skipUnchangedCopy(@Nullable V value) {
        if (onCopy
                && copiesLeft > 1
                && key != null
                && value != null
                && valueCodec.equalsLastRead(value)
                && keyCodec.equalsLastRead(key)) {
            copiesLeft--;
            return true;
        }
        return false;
    }

    void step() throws IOException {
        onCopy = --copiesLeft > 0;
        if (onCopy) {
            sameKeyBytes = true;
            return;
        }
        task.checkCancelled();
        more = cursor.next();
        copiesLeft = cursor.copies();
        sameKeyBytes = more && cursor.sameKey();
    }

    K readKey(@Nullable K reuse) throws IOException {
        return sameKeyBytes
                ? keyCodec.readAgain(reuse, cursor.bytes(), cursor.keyOffset(), cursor.keyLength())
                : keyCodec.read(reuse, cursor.bytes(), cursor.keyOffset(), cursor.keyLength());
    }

    /** True only if this record's key is that of the one before, and the reducer's key object still equals it. */
    boolean keyIsCurrent() {
        return sameKeyBytes && key != null && keyCodec.equalsLastRead(key);
    }

    V readValue(@Nullable V reuse) throws IOException {
        return readValue(reuse, cursor.bytes(), cursor.valueOffset(), cursor.valueLength());
    }

    V readValue(@Nullable V reuse, byte[] bytes, int offset, int length) throws IOException {
        return valueCodec.read(reuse, bytes, offset, length);
    }
}
