package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The same records, still sorted, but those whose keys compare equal come last first. */
public final class ReversedTies implements BlockSource {
    /** A longer row of equal keys is reversed piece by piece. */
    private static final int MAX_HELD_BYTES = 4 << 20;

    private static final int OVERHEAD_BYTES = 64;

    private record Held(byte[] key, byte[] value, int copies) {}

    private final RecordCursor input;
    private final KeySlots keys;
    private final Deque<Held> held = new ArrayDeque<>();
    private final Block block = new Block(Block.STORED_BYTES);
    private boolean more;

    private ReversedTies(RecordCursor input, KeyOrder order) throws IOException {
        this.input = input;
        keys = order.newSlots(2);
        more = input.next();
    }

    public static RecordCursor of(RecordCursor sorted, KeyOrder order) throws IOException {
        return new RecordCursor(new ReversedTies(sorted, order));
    }

    @Override
    public @Nullable Block next() throws IOException {
        block.clear();
        while (!block.isFull() && (more || !held.isEmpty())) {
            if (held.isEmpty()) {
                holdTies();
            }
            Held last = held.removeLast();
            block.append(last.key, 0, last.key.length, last.value, 0, last.value.length, last.copies);
        }
        return block.length > 0 ? block : null;
    }

    private void holdTies() throws IOException {
        long heldBytes = 0;
        do {
            byte[] key = copy(input.keyOffset(), input.keyLength());
            held.addLast(new Held(key, copy(input.valueOffset(), input.valueLength()), input.copies()));
            heldBytes += OVERHEAD_BYTES + key.length + input.valueLength();
            more = input.next();
        } while (more && heldBytes < MAX_HELD_BYTES && (input.sameKey() || tiesWith(held.getLast().key)));
    }

    private boolean tiesWith(byte[] previous) throws IOException {
        keys.load(0, previous, 0, previous.length);
        keys.load(1, input.bytes(), input.keyOffset(), input.keyLength());
        return keys.compare(0, 1) == 0;
    }

    private byte[] copy(int offset, int length) {
        return Arrays.copyOfRange(input.bytes(), offset, offset + length);
    }
}
