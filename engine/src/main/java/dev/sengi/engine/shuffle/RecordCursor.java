package dev.sengi.engine.shuffle;

import java.io.IOException;

/** Steps through sorted records, in {@link Block}'s format. It starts before the first. */
public final class RecordCursor {
    private static final byte[] EMPTY = new byte[0];

    private final BlockSource source;
    private byte[] bytes = EMPTY;
    private int position;
    private int end;
    private int endOfFirstRecord;

    private int keyOffset;
    private int keyLength = -1;
    private int valueOffset;
    private int valueLength;
    private int copies;
    private boolean sameKey;
    private boolean ended;
    private byte[] previousKey = EMPTY;

    RecordCursor(BlockSource source) {
        this.source = source;
    }

    /** Over records that lie in one array. */
    RecordCursor(byte[] bytes, int offset, int length) {
        this(() -> null);
        this.bytes = bytes;
        position = offset;
        end = offset + length;
    }

    /** Moves to the next record, past all copies of this one. After false it must not be called again. */
    public boolean next() throws IOException {
        if (position == end) {
            return nextBlock();
        }
        parse();
        return true;
    }

    /** Holds the key and the value until {@link #next}. */
    public byte[] bytes() {
        return bytes;
    }

    public int keyOffset() {
        return keyOffset;
    }

    public int keyLength() {
        return keyLength;
    }

    public int valueOffset() {
        return valueOffset;
    }

    public int valueLength() {
        return valueLength;
    }

    /** How many records alike this one stands for: at least 1. */
    public int copies() {
        return copies;
    }

    /** Whether the previous record had the same key bytes. */
    public boolean sameKey() {
        return sameKey;
    }

    boolean isFirstInBlock() {
        return position == endOfFirstRecord;
    }

    boolean hasEnded() {
        return ended;
    }

    int bytesLeftInBlock() {
        return end - position;
    }

    /** Moves on through the records of this block that have the same key, and appends them until the target is full. */
    void moveSameKeyTo(Block target) {
        int start = position;
        int limit = Math.min(end, start + target.roomLeft());
        while (position < limit && bytes[position] == 0) {
            parse();
        }
        if (position > start) {
            target.appendRecords(bytes, start, position - start);
        }
    }

    private void parse() {
        int keyField = number();
        int valueField = number();
        copies = (valueField & 1) == 0 ? 1 : number();
        sameKey = keyField == 0;
        if (!sameKey) {
            keyOffset = position;
            keyLength = keyField - 1;
            position += keyLength;
        }
        valueOffset = position;
        valueLength = valueField >>> 1;
        position += valueLength;
    }

    private int number() {
        int b = bytes[position++];
        int number = b & 0x7f;
        for (int shift = 7; b < 0; shift += 7) {
            b = bytes[position++];
            number |= (b & 0x7f) << shift;
        }
        return number;
    }

    private boolean nextBlock() throws IOException {
        int previousLength = keyLength;
        if (previousLength > 0) {
            if (previousKey.length < previousLength) {
                previousKey = new byte[previousLength];
            }
            System.arraycopy(bytes, keyOffset, previousKey, 0, previousLength);
        }
        Block block = source.next();
        if (block == null) {
            bytes = EMPTY;
            ended = true;
            return false;
        }
        bytes = block.bytes;
        position = 0;
        end = block.length;
        parse();
        endOfFirstRecord = position;
        sameKey = keyLength == previousLength && Bytes.equal(previousKey, 0, bytes, keyOffset, keyLength);
        return true;
    }
}
