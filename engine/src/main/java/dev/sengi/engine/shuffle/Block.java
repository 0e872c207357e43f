package dev.sengi.engine.shuffle;

import java.util.Arrays;

/**
 * Consecutive records of one partition, in the one format that memory, disk and merges share. Written here and read by
 * {@link RecordCursor}. Numbers take seven bits a byte, lowest first.
 *
 * <pre>
 *   number  key length + 1; or 0 exactly when the block's previous record has the same key bytes
 *   number  value length * 2, + 1 if the record stands for several alike
 *   number  how many, if so
 *   bytes   the key, unless it is the same; then the value
 * </pre>
 *
 * A record never crosses blocks: the last one may take a block past its target size.
 */
public final class Block {
    /** A merge holds one block for each run, so this sets how many runs it can take at once. */
    static final int STORED_BYTES = 32 << 10;

    private static final int MAX_HEADER_BYTES = 15;

    byte[] bytes;
    int length;

    /** How many records were written with a key of their own, ever. */
    long keyChanges;

    private final int targetBytes;
    private long lastKeyStart;
    private int lastKeyOffset;
    private int lastKeyLength = -1;

    Block(int targetBytes) {
        this.targetBytes = targetBytes;
        this.bytes = new byte[Math.min(targetBytes, 1 << 10)];
    }

    boolean isFull() {
        return length >= targetBytes;
    }

    void clear() {
        length = 0;
        lastKeyLength = -1;
    }

    void append(byte[] key, int keyOffset, int keyLength, byte[] value, int valueOffset, int valueLength, int copies) {
        byte[] target = withRoomFor(MAX_HEADER_BYTES + keyLength + valueLength);
        // One branch, which seldom goes the other way; a test of the length alone would be a coin toss.
        long keyStart = Bytes.paddedWord(key, keyOffset, Bytes.atMostWord(keyLength));
        boolean sameKey = (keyStart ^ lastKeyStart | keyLength ^ lastKeyLength) == 0
                && (keyLength <= Long.BYTES || Bytes.equal(target, lastKeyOffset, key, keyOffset, keyLength));
        int end = putNumber(target, length, sameKey ? 0 : keyLength + 1);
        end = putNumber(target, end, valueLength << 1 | (copies > 1 ? 1 : 0));
        if (copies > 1) {
            end = putNumber(target, end, copies);
        }
        if (!sameKey) {
            Bytes.copy(key, keyOffset, target, end, keyLength);
            lastKeyStart = keyStart;
            lastKeyOffset = end;
            lastKeyLength = keyLength;
            end += keyLength;
            keyChanges++;
        }
        Bytes.copy(value, valueOffset, target, end, valueLength);
        length = end + valueLength;
    }

    /** Another value of the last record's key, which must be in this block. */
    void appendValue(byte[] value, int valueOffset, int valueLength) {
        byte[] target = withRoomFor(MAX_HEADER_BYTES + valueLength);
        target[length] = 0;
        int end = putNumber(target, length + 1, valueLength << 1);
        Bytes.copy(value, valueOffset, target, end, valueLength);
        length = end + valueLength;
    }

    /** Records in this format that have the last record's key, which must be in this block. */
    void appendRecords(byte[] records, int offset, int count) {
        System.arraycopy(records, offset, withRoomFor(count), length, count);
        length += count;
    }

    int roomLeft() {
        return targetBytes - length;
    }

    byte[] withRoomFor(int count) {
        int needed = length + count + Bytes.COPY_SLACK;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, needed + Math.min(needed, targetBytes / 4));
        }
        return bytes;
    }

    private static int putNumber(byte[] target, int offset, int number) {
        int end = offset;
        int rest = number;
        for (; rest > 0x7f; rest >>>= 7) {
            target[end++] = (byte) (rest | 0x80);
        }
        target[end] = (byte) rest;
        return end + 1;
    }
}
