package dev.sengi.engine.records;

import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.observe.KeyGroup;
import dev.sengi.engine.shuffle.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The groups of one reducer that have the most values. Keys stay bytes until the end, and only these are read. */
final class LargestGroups {
    private static final int KEPT = 10;

    private record Group(byte[] key, long values) {}

    private final PriorityQueue<Group> smallestFirst = new PriorityQueue<>(Comparator.comparingLong(Group::values));
    private byte[] key = new byte[0];
    private int keyLength;
    private long start;

    /** @param passed how many records came before the cursor's */
    void begin(RecordCursor cursor, long passed) {
        end(passed);
        keyLength = cursor.keyLength();
        if (key.length < keyLength) {
            key = new byte[2 * keyLength];
        }
        System.arraycopy(cursor.bytes(), cursor.keyOffset(), key, 0, keyLength);
    }

    List<KeyGroup> finish(long passed, Codec<?> keys) {
        end(passed);
        List<KeyGroup> groups = new ArrayList<>();
        for (Group group : smallestFirst) {
            groups.add(new KeyGroup(describe(group.key, keys), group.values));
        }
        return groups;
    }

    /** A report must not fail a job, whatever its key does when it is read once more. */
    private static String describe(byte[] bytes, Codec<?> keys) {
        try {
            return Excerpt.of(keys.read(null, bytes, 0, bytes.length));
        } catch (IOException | RuntimeException e) {
            return "(reading it threw " + e.getClass().getSimpleName() + ")";
        }
    }

    private void end(long passed) {
        long values = passed - start;
        start = passed;
        if (values > (smallestFirst.size() < KEPT ? 0 : smallestFirst.element().values)) {
            smallestFirst.add(new Group(Arrays.copyOf(key, keyLength), values));
            if (smallestFirst.size() > KEPT) {
                smallestFirst.remove();
            }
        }
    }
}
