package dev.sengi.engine.shuffle;

import java.io.IOException;

/**
 * A record in a {@link RecordLog}: a header, the key, the value. Unlike a {@link Block}'s, it can be read without the
 * records before it. The header is one int of three ten-bit numbers (partition, key length, value length) where they
 * fit; otherwise it is -1, and then an int for each.
 */
final class LogFormat {
    private static final int PARTITION = 0;
    private static final int KEY_LENGTH = 1;
    private static final int VALUE_LENGTH = 2;
    private static final int SHORT_BITS = 10;
    private static final int SHORT_MASK = (1 << SHORT_BITS) - 1;
    private static final int LONG_HEADER_BYTES = 4 * Integer.BYTES;

    private LogFormat() {}

    /** Appends one of the batch's records. */
    static void append(RecordBatch batch, int record, Block block) {
        int start = batch.edges[2 * record];
        int keyLength = batch.edges[2 * record + 1] - start;
        int length = batch.edges[2 * record + 2] - start;
        int valueLength = length - keyLength;
        int partition = batch.partitions[record];
        byte[] target = block.withRoomFor(LONG_HEADER_BYTES + length);
        int header = block.length;
        if ((partition | keyLength | valueLength) <= SHORT_MASK) {
            Bytes.putInt(target, header, (valueLength << SHORT_BITS | keyLength) << SHORT_BITS | partition);
            block.length += Integer.BYTES;
        } else {
            for (int number : new int[] {-1, partition, keyLength, valueLength}) {
                Bytes.putInt(target, block.length, number);
                block.length += Integer.BYTES;
            }
        }
        Bytes.copy(batch.bytes, start, target, block.length, length);
        block.length += length;
    }

    /** Writes the record's key to the batch, and its value too if asked. The caller ends the record. */
    static void copy(byte[] bytes, int start, boolean withValue, RecordBatch batch) throws IOException {
        int keyLength = keyLength(bytes, start);
        int length = withValue ? keyLength + valueLength(bytes, start) : keyLength;
        batch.writeRecord(bytes, keyOffset(bytes, start), keyLength, length);
    }

    static int partition(byte[] bytes, int start) {
        return field(bytes, start, PARTITION);
    }

    static int keyLength(byte[] bytes, int start) {
        return field(bytes, start, KEY_LENGTH);
    }

    static int valueLength(byte[] bytes, int start) {
        return field(bytes, start, VALUE_LENGTH);
    }

    static int keyOffset(byte[] bytes, int start) {
        return start + (Bytes.getInt(bytes, start) >= 0 ? Integer.BYTES : LONG_HEADER_BYTES);
    }

    static int end(byte[] bytes, int start) {
        return keyOffset(bytes, start) + keyLength(bytes, start) + valueLength(bytes, start);
    }

    private static int field(byte[] bytes, int start, int field) {
        int header = Bytes.getInt(bytes, start);
        return header >= 0
                ? (header >>> (field * SHORT_BITS)) & SHORT_MASK
                : Bytes.getInt(bytes, start + (1 + field) * Integer.BYTES);
    }
}
